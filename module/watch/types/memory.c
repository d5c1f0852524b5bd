// SPDX-License-Identifier: GPL-2.0-only
/* memory: live slab bytes by caller. */
#include "../../compat/kmem.h"
#include "../../compat/memory.h"
#include "../../compat/mutex.h"
#include "../census.h"
#include "../holds.h"
#include "rcu_flush.h"

static __always_inline u64 object_of(const void *ptr)
{
	return wc_compat_untagged((unsigned long)ptr);
}

static __always_inline void acquire(struct wc_watch *watch, struct wc_hit *hit, const void *ptr,
				    size_t bytes, struct wc_row *row)
{
	const struct wc_change change = { .object = object_of(ptr), .value = bytes, .row = row };

	/* Some kernels fire the tracepoint twice for a kmalloc that is too large for any cache. */
	if (unlikely(bytes > KMALLOC_MAX_CACHE_SIZE))
		wc_holds_acquire_once(watch, hit, &change);
	else
		wc_holds_acquire(watch, hit, &change);
}

/*
 * Is the call at @site this module's own, or made for it? Its tables and hooks are
 * allocated by other parts of the kernel, but always under wc_mutex.
 */
static __always_inline bool is_ours(unsigned long site)
{
	struct wc_range core, init;

	wc_compat_module_text(THIS_MODULE, &core, &init);
	return unlikely(site - core.start < core.size) || wc_compat_holds_mutex(&wc_mutex);
}

/* No hold is expected for our own objects, or when the kernel frees what kfree_rcu() was given. */
static bool is_stray(const struct wc_hit *hit)
{
	const struct wc_symbol *caller;

	if (wc_compat_holds_mutex(&wc_mutex))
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
	struct wc_change change = { .object = object_of(ptr) };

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

DEFINE_PROBE(on_kmalloc, WC_KMALLOC_PARAMS, allocated(tap, hit, site, ptr, bytes))
DEFINE_PROBE(on_alloc_node, WC_ALLOC_NODE_PARAMS, allocated(tap, hit, site, ptr, bytes))
DEFINE_PROBE(on_cache_alloc, WC_CACHE_ALLOC_PARAMS,
	     allocated(tap, hit, site, ptr, WC_CACHE_ALLOC_BYTES))
DEFINE_PROBE(on_kfree, WC_KFREE_PARAMS, release(tap, hit, ptr))
DEFINE_PROBE(on_cache_free, WC_CACHE_FREE_PARAMS, release(tap, hit, ptr))

/* kmem_cache_alloc_bulk(cache, flags, count, objects) */
static void after_alloc_bulk(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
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

static void after_kmalloc_nolock(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
				 unsigned long result)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	const void *object = (void *)result;

	if (!ZERO_OR_NULL_PTR(object))
		acquire(watch, hit, object, ksize(object), wc_watch_recall(watch, hit, call->row));
}

/* kmem_cache_free_bulk(cache, count, objects), which also frees kfree_rcu()'s batches. */
static void on_free_bulk(struct wc_tap *tap, struct wc_hit *hit)
{
	void * const *objects = (void *)wc_hit_arg(hit, 2);
	size_t i;

	for (i = 0; i < wc_hit_arg(hit, 1); i++)
		release(tap, hit, objects[i]);
}

/* kmem_cache_free(cache, object) */
static void on_cache_free_call(struct wc_tap *tap, struct wc_hit *hit)
{
	release(tap, hit, (void *)wc_hit_arg(hit, 1));
}

/* kfree_nolock(object) */
static void on_kfree_nolock(struct wc_tap *tap, struct wc_hit *hit)
{
	release(tap, hit, (void *)wc_hit_arg(hit, 0));
}

/* The holder has let go, though the kernel may take many seconds to free the object. */
static void on_kfree_rcu(struct wc_tap *tap, struct wc_hit *hit)
{
	void *object = wc_compat_rcu_freed_object(wc_hit_arg(hit, 0), wc_hit_arg(hit, 1));

	if (!is_vmalloc_addr(object))
		release(tap, hit, object);
}

/*
 * call_rcu() does not say which object its callback will free, or whether it will free
 * one. So let the callbacks run before each read.
 */
static void enumerate(struct wc_census *census)
{
	census->incomplete = true;
	if (!census->is_first)
		wc_rcu_flush();
}

static void cleanup(struct wc_watch *watch)
{
	wc_rcu_flush_cleanup();
}

static const struct wc_watch_hook hooks[] = {
	{ ":kfree", on_kfree },
	{ WC_CACHE_FREE_TRACED_LATE ? NULL : ":kmem_cache_free", on_cache_free,
	  WC_FUNCTION(kmem_cache_free), .hit = on_cache_free_call },
	{ WC_UNLISTED_FUNCTION(kmem_cache_free_bulk), .hit = on_free_bulk },
	{ WC_FUNCTION(kvfree_call_rcu), .hit = on_kfree_rcu, .optional = true },
	{ .function = WC_KFREE_RCU_NOLOCK, .hit = on_kfree_rcu, .optional = true },
	{ .function = WC_KFREE_NOLOCK, .hit = on_kfree_nolock, .optional = true },
	{ .function = WC_KMALLOC_NOLOCK, .called = wc_watch_note_call,
	  .returned = after_kmalloc_nolock, .optional = true },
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
	.skip = wc_plumbing_memory,
	WC_WATCH_HOOKS(hooks),
	.enumerate = enumerate,
	.cleanup = cleanup,
	.name_object = name_object,
};
