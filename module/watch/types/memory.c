// SPDX-License-Identifier: GPL-2.0-only
/* memory: live slab bytes by caller. */
#include "../../compat/kmem.h"
#include "../../compat/memory.h"
#include "../holds.h"

static __always_inline u64 object_of(const void *ptr)
{
	return wc_compat_untagged((unsigned long)ptr);
}

static __always_inline void acquire(struct wc_watch *watch, struct wc_hit *hit, const void *ptr,
				    size_t bytes, struct wc_row *row)
{
	const struct wc_change change = { .object = object_of(ptr), .value = bytes, .row = row };

	wc_holds_acquire(watch, hit, &change);
}

static __always_inline void release(struct wc_tap *tap, struct wc_hit *hit, const void *ptr,
				    enum wc_release how)
{
	struct wc_change change = { .object = object_of(ptr) };

	if (!ZERO_OR_NULL_PTR(ptr))
		wc_holds_release(wc_tap_watch(tap), hit, &change, how);
}

static void allocated(struct wc_tap *tap, struct wc_hit *hit, const void *ptr, size_t bytes)
{
	struct wc_watch *watch = wc_tap_watch(tap);

	if (!ZERO_OR_NULL_PTR(ptr) && wc_watch_admits(watch, hit))
		acquire(watch, hit, ptr, bytes, wc_watch_caller(watch, hit));
}

/* Each probe must have its tracepoint's prototype, and must call wc_tap_enter() itself. */
#define DEFINE_PROBE(name, params, work)		\
static void name(void *tap, params)			\
{							\
	struct wc_hit *hit = wc_tap_enter(tap);		\
							\
	if (likely(hit)) {				\
		work;					\
		wc_hit_exit(hit);			\
	}						\
}

DEFINE_PROBE(on_kmalloc, WC_KMALLOC_PARAMS, allocated(tap, hit, ptr, bytes))
DEFINE_PROBE(on_alloc_node, WC_ALLOC_NODE_PARAMS, allocated(tap, hit, ptr, bytes))
DEFINE_PROBE(on_cache_alloc, WC_CACHE_ALLOC_PARAMS, allocated(tap, hit, ptr, WC_CACHE_ALLOC_BYTES))
DEFINE_PROBE(on_kfree, WC_KFREE_PARAMS, release(tap, hit, ptr, WC_RELEASE_BY_CALLER))
DEFINE_PROBE(on_cache_free, WC_CACHE_FREE_PARAMS, release(tap, hit, ptr, WC_RELEASE_BY_CALLER))

/* kmem_cache_alloc_bulk(cache, flags, count, objects) */
static void after_alloc_bulk(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			     unsigned long result)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	void * const *objects = (void *)call->args[3];
	size_t i, bytes;

	if (!wc_compat_bulk_succeeded(result) || !call->args[2])
		return;
	bytes = wc_compat_object_size((void *)call->args[0], objects[0]);
	wc_watch_recall(watch, hit, call->row);
	for (i = 0; i < call->args[2]; i++)
		acquire(watch, hit, objects[i], bytes, call->row);
}

/* kmem_cache_free_bulk(cache, count, objects), which also frees kfree_rcu()'s batches. */
static void on_free_bulk(struct wc_tap *tap, struct wc_hit *hit)
{
	void * const *objects = (void *)wc_hit_arg(hit, 2);
	size_t i;

	for (i = 0; i < wc_hit_arg(hit, 1); i++)
		release(tap, hit, objects[i], WC_RELEASE_BY_CALLER);
}

static void on_kfree_rcu(struct wc_tap *tap, struct wc_hit *hit)
{
	release(tap, hit, (void *)wc_hit_arg(hit, 1), WC_RELEASE_IF_HELD);
}

static const struct wc_watch_hook hooks[] = {
	{ ":kfree", on_kfree },
	{ ":kmem_cache_free", on_cache_free },
	{ WC_UNLISTED_FUNCTION(kmem_cache_free_bulk), .hit = on_free_bulk },
	{ .function = WC_KFREE_RCU_UNSEEN ? "kvfree_call_rcu" : NULL, .hit = on_kfree_rcu,
	  .optional = true },
	{ WC_UNLISTED_FUNCTION(WC_ALLOC_BULK), .called = wc_watch_note_call,
	  .returned = after_alloc_bulk, .optional = true },
	{ ":kmalloc_node", on_alloc_node, .optional = true },
	{ ":kmem_cache_alloc_node", on_alloc_node, .optional = true },
	{ ":kmem_cache_alloc", on_cache_alloc },
	{ ":kmalloc", on_kmalloc },
};

static void name_object(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE])
{
	check_trace_callback_type_kmalloc(on_kmalloc);
	check_trace_callback_type_kmem_cache_alloc(on_cache_alloc);
	check_trace_callback_type_kfree(on_kfree);
	check_trace_callback_type_kmem_cache_free(on_cache_free);
	memcpy(name, "slab", sizeof("slab"));
}

const struct wc_watch_type wc_memory_watch = {
	.shape = WC_SHAPE_POOLED,
	.size = 131072,
	.options = WC_OPTS_TASK,
	.skip = WC_NAMES("kmalloc*", "__kmalloc*", "___kmalloc*", "__do_kmalloc*",
			 "kmem_cache_*alloc*", "__kmem_cache_*", "slab_alloc*", "trace_km*",
			 "kzalloc*", "kcalloc*", "krealloc*", "__do_krealloc", "kvmalloc*",
			 "__kvmalloc*", "kvzalloc*", "kvcalloc*", "kvrealloc*", "kmemdup*",
			 "kvmemdup*", "kstrdup*", "kstrndup", "kasprintf", "kvasprintf*",
			 "memdup_user*", "vmemdup_user", "strndup_user", "devm_kmalloc",
			 "devm_krealloc", "devm_kmemdup", "devm_kstrdup*", "devm_k*asprintf",
			 "sock_kmalloc", "bitmap_*alloc*", "mempool_alloc*", "mempool_kmalloc",
			 "kfree", "kvfree", "kfree_const", "kfree_sensitive", "trace_kfree",
			 "kmem_cache_free*"),
	WC_WATCH_HOOKS(hooks),
	.name_object = name_object,
};
