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

/* With sheaves, an object given to kfree_rcu() reaches neither a tracepoint nor the bulk free. */
#define WC_KFREE_RCU_UNSEEN __is_defined(WC_HAVE_SHEAVES)

#endif
