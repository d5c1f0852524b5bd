// SPDX-License-Identifier: GPL-2.0-only
/*
 * memory: the kernel's live bytes by caller. The kernel cannot list its allocations, but it
 * knows their total. So a census shows what the holds leave of its growth as unexplained.
 */
#include <linux/seq_file.h>

#include "../../base/peek.h"
#include "../census.h"
#include "memory.h"
#include "rcu_flush.h"

static const struct wc_watch_hook hooks[] = {
	{ ":kfree", wc_on_kfree },
	{ WC_CACHE_FREE_TRACED_LATE ? NULL : ":kmem_cache_free", wc_on_cache_free,
	  WC_FUNCTION(kmem_cache_free), .hit = wc_on_cache_free_call },
	{ WC_UNLISTED_FUNCTION(kmem_cache_free_bulk), .hit = wc_on_free_bulk },
	{ WC_FUNCTION(kvfree_call_rcu), .hit = wc_on_kfree_rcu, .optional = true },
	{ .function = WC_KFREE_RCU_NOLOCK, .hit = wc_on_kfree_rcu, .optional = true },
	{ .function = WC_KFREE_NOLOCK, .hit = wc_on_kfree_nolock, .optional = true },
	{ ":mm_page_free", wc_on_page_free },
	{ ":percpu_free_percpu", wc_on_percpu_free, .optional = true },

	{ .function = WC_KMALLOC_NOLOCK, .called = wc_watch_note_call,
	  .returned = wc_after_kmalloc_nolock, .optional = true },
	{ WC_UNLISTED_FUNCTION(WC_ALLOC_BULK), .called = wc_watch_note_call,
	  .returned = wc_after_alloc_bulk, .optional = true },
	{ .function = WC_BULK_PAGES, .called = wc_before_bulk_pages,
	  .returned = wc_after_bulk_pages, .optional = true },
	{ .function = IS_ENABLED(CONFIG_CMA) ? "cma_alloc" : NULL, .called = wc_watch_note_call,
	  .returned = wc_after_cma_alloc, .optional = true },
	{ .function = WC_VMALLOC, .called = wc_watch_note_call, .returned = wc_after_vmalloc,
	  .optional = true },
	{ .function = "__vmalloc_area_node", .called = wc_watch_note_call,
	  .returned = wc_after_vmalloc_area, .optional = true },
	{ .function = IS_ENABLED(CONFIG_DMA_SHARED_BUFFER) ? "dma_buf_export" : NULL,
	  .called = wc_watch_note_call, .returned = wc_after_dma_buf_export, .optional = true },
	{ ":percpu_alloc_percpu", wc_on_percpu_alloc, .optional = true },
	{ ":mm_page_alloc", wc_on_page_alloc },
	{ ":kmalloc_node", wc_on_alloc_node, .optional = true },
	{ ":kmem_cache_alloc_node", wc_on_alloc_node, .optional = true },
	{ ":kmem_cache_alloc", wc_on_cache_alloc },
	{ ":kmalloc", wc_on_kmalloc },
};

static const char * const pool_names[WC_MEMORY_POOLS] = {
	[WC_MEMORY_SLAB] = "slab", [WC_MEMORY_PAGES] = "pages", [WC_MEMORY_VMALLOC] = "vmalloc",
	[WC_MEMORY_PERCPU] = "percpu", [WC_MEMORY_DMA_BUF] = "dma-buf", [WC_MEMORY_OTHER] = "other",
};

/* The pages of @zone that are neither free, nor in the page cache, nor a process's. */
static long kernel_pages_in(struct zone *zone)
{
	long pages = zone_managed_pages(zone) - zone_page_state_snapshot(zone, NR_FREE_PAGES);
	int lru, cpu;

	for_each_lru(lru)
		pages -= zone_page_state_snapshot(zone, NR_ZONE_LRU_BASE + lru);
	for_each_online_cpu(cpu)
		pages -= wc_compat_pages_on_cpu(zone, cpu);
	return pages;
}

static long kernel_pages(void)
{
	struct zone *zone;
	long pages = 0;
	int node, i;

	for_each_online_node(node) {
		for (i = 0; i < MAX_NR_ZONES; i++) {
			zone = &NODE_DATA(node)->node_zones[i];
			pages += managed_zone(zone) ? kernel_pages_in(zone) : 0;
		}
	}
	return pages;
}

/* The watch's state is the number of kernel pages that there were when it began. */
static s64 grown(const struct wc_watch *watch)
{
	return (s64)(kernel_pages() - (long)watch->state) * PAGE_SIZE;
}

static s64 held(const struct wc_watch *watch)
{
	unsigned int pool;
	s64 sum = 0;

	for (pool = 0; pool < WC_MEMORY_OTHER; pool++)
		sum += wc_hold_table_sum(&watch->table, pool);
	return sum;
}

/* Its hold is made at the start, as a table that has filled up needs it most. */
static void set_unexplained(struct wc_watch *watch, s64 bytes)
{
	const struct wc_change change = { .handle = WC_HANDLE_OTHER, .pool = WC_MEMORY_OTHER };
	struct wc_hold_txn txn;
	struct wc_hold *hold;

	wc_txn_enter(&txn, watch, change.object);
	hold = wc_txn_find(&txn, change.handle) ?: wc_txn_add(&txn, &change);
	if (hold) {
		hold->row = NULL;
		hold->since = watch->entry.since;
		wc_task_clear(&hold->task);
		wc_txn_set(&txn, hold, bytes);
	}
	wc_txn_exit(&txn);
}

/* Neither flags nor caller tell of every page that will join the page cache or a process. */
static void drop_if_on_lru(struct wc_hold_txn *txn, struct wc_hold *hold, void *unused)
{
	unsigned long flags;

	if (hold->pool != WC_MEMORY_PAGES ||
	    !wc_peek(flags, *wc_compat_page_flags(hold->object)) || !(flags & BIT(PG_lru)))
		return;
	wc_watch_recall(txn->watch, txn->hit, NULL);
	wc_txn_drop(txn, hold);
}

static void enumerate(struct wc_census *census)
{
	struct wc_watch *watch = census->watch;
	unsigned int bucket;

	census->incomplete = true;
	if (census->is_first) {
		watch->state = (void *)kernel_pages();
	} else {
		/* call_rcu() does not say what its callback will free, so let the callbacks run. */
		wc_rcu_flush();
		for (bucket = 0; bucket < wc_hold_table_buckets(&watch->table); bucket++) {
			wc_holds_visit(watch, bucket, drop_if_on_lru, NULL);
			if (!(bucket % SZ_4K))
				cond_resched();
		}
	}
	if (!watch->entry.filter.active)
		set_unexplained(watch, max(grown(watch) - held(watch), 0LL));
}

/* Does the kernel have the allocator that @returned follows, and could it not be hooked? */
static bool misses(const struct wc_watch *watch, wc_on_return returned)
{
	unsigned int i = 0;

	while (hooks[i].returned != returned)
		i++;
	return hooks[i].function && !watch->entry.taps[i].hook;
}

static void show_stats(struct seq_file *file, const struct wc_watch *watch)
{
	bool vmalloc = misses(watch, wc_after_vmalloc);

	seq_printf(file, " held=%lld grown=%lld began=%llu", held(watch), grown(watch),
		   watch->entry.since);
	if (vmalloc)
		seq_printf(file, " missing=%s", pool_names[WC_MEMORY_VMALLOC]);
	if (misses(watch, wc_after_dma_buf_export))
		seq_printf(file, "%s%s", vmalloc ? "," : " missing=",
			   pool_names[WC_MEMORY_DMA_BUF]);
}

static void cleanup(struct wc_watch *watch)
{
	wc_rcu_flush_cleanup();
}

static void name_object(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE])
{
	check_trace_callback_type_kmalloc(wc_on_kmalloc);
	check_trace_callback_type_kmem_cache_alloc(wc_on_cache_alloc);
	check_trace_callback_type_kfree(wc_on_kfree);
	check_trace_callback_type_kmem_cache_free(wc_on_cache_free);
	check_trace_callback_type_mm_page_alloc(wc_on_page_alloc);
	check_trace_callback_type_mm_page_free(wc_on_page_free);
	check_trace_callback_type_percpu_alloc_percpu(wc_on_percpu_alloc);
	check_trace_callback_type_percpu_free_percpu(wc_on_percpu_free);
	strscpy(name, pool_names[hold->pool], WC_OBJECT_NAME_SIZE);
}

const struct wc_watch_type wc_memory_watch = {
	.shape = WC_SHAPE_POOLED,
	.size = 131072,
	.options = WC_OPTS_TASK,
	.skip = wc_plumbing_memory,
	.excused = wc_plumbing_page_users,
	WC_WATCH_HOOKS(hooks),
	.enumerate = enumerate,
	.cleanup = cleanup,
	.name_object = name_object,
	.show_stats = show_stats,
};
