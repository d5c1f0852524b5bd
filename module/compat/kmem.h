/* SPDX-License-Identifier: GPL-2.0-only */
/* The slab allocator's tracepoints, and the slab functions that have no tracepoint. */
#ifndef WC_COMPAT_KMEM_H
#define WC_COMPAT_KMEM_H

#include <linux/slab.h>
#include <trace/events/kmem.h>

#define WC_KFREE_PARAMS unsigned long site, const void *ptr

#if defined(WC_HAVE_KMEM_FREE_CACHE)
#define WC_CACHE_FREE_PARAMS WC_KFREE_PARAMS, const struct kmem_cache *cache
#elif defined(WC_HAVE_KMEM_FREE_NAME)
#define WC_CACHE_FREE_PARAMS WC_KFREE_PARAMS, const char *name
#else
#define WC_CACHE_FREE_PARAMS WC_KFREE_PARAMS
#endif

/*
 * Before 6.1, the kmalloc and kmem_cache_alloc tracepoints share one prototype, and each
 * has a _node variant that also takes the NUMA node.
 */
#ifndef WC_HAVE_KMEM_NODE_EVENTS
#define WC_KMALLOC_PARAMS	WC_KFREE_PARAMS, size_t asked, size_t bytes, gfp_t gfp, int node
#define WC_CACHE_ALLOC_PARAMS	WC_KFREE_PARAMS, struct kmem_cache *cache, gfp_t gfp, int node
#define WC_CACHE_ALLOC_BYTES	wc_compat_object_size(cache, ptr)
#define WC_ALLOC_NODE_PARAMS	WC_KMALLOC_PARAMS
#else
#ifdef WC_HAVE_KMEM_ALLOC_CACHE
#define WC_KMALLOC_PARAMS \
	WC_KFREE_PARAMS, struct kmem_cache *cache, size_t asked, size_t bytes, gfp_t gfp
#else
#define WC_KMALLOC_PARAMS	WC_KFREE_PARAMS, size_t asked, size_t bytes, gfp_t gfp
#endif
#define WC_CACHE_ALLOC_PARAMS	WC_KMALLOC_PARAMS
#define WC_CACHE_ALLOC_BYTES	bytes
#define WC_ALLOC_NODE_PARAMS	WC_KMALLOC_PARAMS, int node
#endif

/* The allocated size of @object, which comes from @cache or is NULL. */
static inline size_t wc_compat_object_size(struct kmem_cache *cache, const void *object)
{
	return __is_defined(WC_AVOID_CACHE_SIZE) ? ksize(object) : kmem_cache_size(cache);
}

#ifdef WC_HAVE_NOPROF
#define WC_ALLOC_BULK kmem_cache_alloc_bulk_noprof
#else
#define WC_ALLOC_BULK kmem_cache_alloc_bulk
#endif

/* kmem_cache_alloc_bulk() is all or nothing, and returns an int or a bool by kernel version. */
static inline bool wc_compat_bulk_succeeded(unsigned long result)
{
	return __is_defined(WC_HAVE_BULK_RETURNS_BOOL) ? (u8)result : (int)result;
}

/* From 6.18, these allocate and free with no tracepoint. Each is NULL if the kernel lacks it. */
#define WC_KMALLOC_NOLOCK	(__is_defined(WC_HAVE_NOLOCK_TOKEN) ? "_kmalloc_nolock_noprof" : \
				 __is_defined(WC_HAVE_KFREE_NOLOCK) ? "kmalloc_nolock_noprof" : NULL)
#define WC_KFREE_NOLOCK		(__is_defined(WC_HAVE_KFREE_NOLOCK) ? "kfree_nolock" : NULL)
#define WC_KFREE_RCU_NOLOCK	(__is_defined(WC_HAVE_KFREE_RCU_NOLOCK) ? \
				 "kfree_call_rcu_nolock" : NULL)

/*
 * Before 5.16, kmem_cache_free() may fire its tracepoint after freeing, when the address can
 * have a new owner already. No header shows that, but __alloc_size came in the same release.
 */
#define WC_CACHE_FREE_TRACED_LATE (!__is_defined(WC_HAVE_ALLOC_SIZE))

/*
 * The object in a call of kvfree_call_rcu(@head, @arg). Before 6.3, @arg is the offset of
 * @head in the object, unless @head is NULL. The kernel keeps that offset below 4096.
 */
static inline void *wc_compat_rcu_freed_object(unsigned long head, unsigned long arg)
{
	return (void *)(arg < 4096 ? head - arg : arg);
}

#endif
