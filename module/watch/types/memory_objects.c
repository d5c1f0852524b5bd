// SPDX-License-Identifier: GPL-2.0-only
/* The memory watch's hooks on the allocators of objects: slab and per-CPU. */
#include "memory.h"

static __always_inline void acquire(struct wc_watch *watch, struct wc_hit *hit, const void *ptr,
				    size_t bytes, struct wc_row *row)
{
	const struct wc_change change = {
		.object = wc_memory_object(ptr), .value = bytes, .row = row,
	};

	/* Some kernels fire the tracepoint twice for a kmalloc that is too large for any cache. */
	if (unlikely(bytes > KMALLOC_MAX_CACHE_SIZE))
		wc_holds_acquire_once(watch, hit, &change);
	else
		wc_holds_acquire(watch, hit, &change);
}

/* Is the call at @site this module's own, or made for it? */
static __always_inline bool is_ours(unsigned long site)
{
	struct wc_range core, init;

	wc_compat_module_text(THIS_MODULE, &core, &init);
	return unlikely(site - core.start < core.size) || wc_memory_is_for_us();
}

/* No hold is expected for our own objects, or when the kernel frees what kfree_rcu() was given. */
static bool is_stray(const struct wc_hit *hit)
{
	const struct wc_symbol *caller;

	if (wc_memory_is_for_us())
		return false;
	if (hit->key.caller < WC_SYMBOL_FIRST)
		return true;
	caller = wc_symbols[hit->key.caller];
	if (caller->text[caller->len - 1] == ']')
		return !strstr(caller->text, "[" KBUILD_MODNAME "]");
	return caller->text[0] != 'k' || !(str_has_prefix(caller->text, "kvfree_rcu_") ||
					   str_has_prefix(caller->text, "kfree_rcu_"));
}

static __always_inline void release(struct wc_tap *tap, struct wc_hit *hit, const void *ptr)
{
	struct wc_change change = { .object = wc_memory_object(ptr) };

	if (!ZERO_OR_NULL_PTR(ptr))
		wc_holds_release_vetted(wc_tap_watch(tap), hit, &change, is_stray);
}

static void allocated(struct wc_tap *tap, struct wc_hit *hit, unsigned long site, const void *ptr,
		      size_t bytes)
{
	struct wc_watch *watch = wc_tap_watch(tap);

	if (!ZERO_OR_NULL_PTR(ptr) && !is_ours(site) && wc_watch_admits(watch, hit))
		acquire(watch, hit, ptr, bytes, wc_watch_caller(watch, hit));
}

WC_DEFINE_PROBE(wc_on_kmalloc, WC_KMALLOC_PARAMS, allocated(tap, hit, site, ptr, bytes))
WC_DEFINE_PROBE(wc_on_alloc_node, WC_ALLOC_NODE_PARAMS, allocated(tap, hit, site, ptr, bytes))
WC_DEFINE_PROBE(wc_on_cache_alloc, WC_CACHE_ALLOC_PARAMS,
		allocated(tap, hit, site, ptr, WC_CACHE_ALLOC_BYTES))
WC_DEFINE_PROBE(wc_on_kfree, WC_KFREE_PARAMS, release(tap, hit, ptr))
WC_DEFINE_PROBE(wc_on_cache_free, WC_CACHE_FREE_PARAMS, release(tap, hit, ptr))

/* kmem_cache_alloc_bulk(cache, flags, count, objects) */
void wc_after_alloc_bulk(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			 unsigned long result)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	void * const *objects = (void *)call->args[3];
	size_t i, bytes;

	if (!wc_compat_bulk_succeeded(result) || !call->args[2] || is_ours(0))
		return;
	bytes = wc_compat_object_size((void *)call->args[0], objects[0]);
	wc_watch_recall(watch, hit, call->row);
	for (i = 0; i < call->args[2]; i++)
		acquire(watch, hit, objects[i], bytes, call->row);
}

void wc_after_kmalloc_nolock(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			     unsigned long result)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	const void *object = (void *)result;

	if (!ZERO_OR_NULL_PTR(object))
		acquire(watch, hit, object, ksize(object), wc_watch_recall(watch, hit, call->row));
}

/* kmem_cache_free_bulk(cache, count, objects), which also frees kfree_rcu()'s batches. */
void wc_on_free_bulk(struct wc_tap *tap, struct wc_hit *hit)
{
	void * const *objects = (void *)wc_hit_arg(hit, 2);
	size_t i;

	for (i = 0; i < wc_hit_arg(hit, 1); i++)
		release(tap, hit, objects[i]);
}

/* kmem_cache_free(cache, object) */
void wc_on_cache_free_call(struct wc_tap *tap, struct wc_hit *hit)
{
	release(tap, hit, (void *)wc_hit_arg(hit, 1));
}

/* kfree_nolock(object) */
void wc_on_kfree_nolock(struct wc_tap *tap, struct wc_hit *hit)
{
	release(tap, hit, (void *)wc_hit_arg(hit, 0));
}

/* The holder has let go, though the kernel may take many seconds to free the object. */
void wc_on_kfree_rcu(struct wc_tap *tap, struct wc_hit *hit)
{
	void *object = wc_compat_rcu_freed_object(wc_hit_arg(hit, 0), wc_hit_arg(hit, 1));

	if (is_vmalloc_addr(object))
		wc_blocks_release(wc_tap_watch(tap), hit, page_to_pfn(vmalloc_to_page(object)), 1);
	else
		release(tap, hit, object);
}

static struct wc_change percpu_change(void __percpu *ptr)
{
	return (struct wc_change){
		.object = (__force unsigned long)ptr,
		.handle = WC_HANDLE_PERCPU,
		.pool = WC_MEMORY_PERCPU,
	};
}

static void percpu_allocated(struct wc_tap *tap, struct wc_hit *hit, void __percpu *ptr,
			     size_t size)
{
	struct wc_change change = percpu_change(ptr);
	struct wc_watch *watch = wc_tap_watch(tap);

	if (wc_memory_is_for_us() || !wc_watch_admits(watch, hit))
		return;
	change.value = (s64)size * num_possible_cpus();
	change.row = wc_watch_caller(watch, hit);
	wc_holds_acquire(watch, hit, &change);
}

static void percpu_freed(struct wc_tap *tap, struct wc_hit *hit, void __percpu *ptr)
{
	struct wc_change change = percpu_change(ptr);

	wc_holds_release_vetted(wc_tap_watch(tap), hit, &change, is_stray);
}

WC_DEFINE_PROBE(wc_on_percpu_alloc, WC_PERCPU_ALLOC_PARAMS, percpu_allocated(tap, hit, ptr, size))
WC_DEFINE_PROBE(wc_on_percpu_free, WC_PERCPU_FREE_PARAMS, percpu_freed(tap, hit, ptr))
