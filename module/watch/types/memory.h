/* SPDX-License-Identifier: GPL-2.0-only */
/* What the parts of the memory watch share. Each part has the hooks of one allocator. */
#ifndef WC_WATCH_TYPES_MEMORY_H
#define WC_WATCH_TYPES_MEMORY_H

#include "../../compat/kmem.h"
#include "../../compat/memory.h"
#include "../../compat/mutex.h"
#include "../../compat/pages.h"
#include "../blocks.h"

/* The watch's pools, each of which is shown as an object. */
enum wc_memory_pool {
	WC_MEMORY_SLAB,
	WC_MEMORY_PAGES,
	WC_MEMORY_VMALLOC,
	WC_MEMORY_PERCPU,
	WC_MEMORY_DMA_BUF,
	WC_MEMORY_OTHER,	/* one hold, of the growth that the others do not explain */
	WC_MEMORY_POOLS,
};

static_assert(WC_MEMORY_POOLS <= WC_MAX_POOLS);

/* The handles of the holds that are not on page frames. */
enum { WC_HANDLE_OBJECT, WC_HANDLE_PERCPU, WC_HANDLE_OTHER };

/* The key of the slab object at @ptr. */
static __always_inline u64 wc_memory_object(const void *ptr)
{
	return wc_compat_untagged((unsigned long)ptr);
}

/* Other parts of the kernel allocate this module's tables and hooks, but always under wc_mutex. */
static __always_inline bool wc_memory_is_for_us(void)
{
	return wc_compat_holds_mutex(&wc_mutex);
}

/* The types of a struct wc_watch_hook's callbacks, to declare them with. */
typedef void wc_on_entry(struct wc_tap *tap, struct wc_hit *hit);
typedef bool wc_on_call(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call);
typedef void wc_on_return(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			  unsigned long result);

/* memory_objects.c */
WC_PROBE(wc_on_kmalloc, WC_KMALLOC_PARAMS);
WC_PROBE(wc_on_alloc_node, WC_ALLOC_NODE_PARAMS);
WC_PROBE(wc_on_cache_alloc, WC_CACHE_ALLOC_PARAMS);
WC_PROBE(wc_on_kfree, WC_KFREE_PARAMS);
WC_PROBE(wc_on_cache_free, WC_CACHE_FREE_PARAMS);
WC_PROBE(wc_on_percpu_alloc, WC_PERCPU_ALLOC_PARAMS);
WC_PROBE(wc_on_percpu_free, WC_PERCPU_FREE_PARAMS);
wc_on_entry wc_on_cache_free_call, wc_on_free_bulk, wc_on_kfree_nolock, wc_on_kfree_rcu;
wc_on_return wc_after_alloc_bulk, wc_after_kmalloc_nolock;

/* memory_pages.c */
void wc_on_page_alloc(void *tap, struct page *page, unsigned int order, gfp_t gfp, int type);
WC_PROBE(wc_on_page_free, WC_PAGE_FREE_PARAMS);
wc_on_call wc_before_bulk_pages;
wc_on_return wc_after_bulk_pages, wc_after_cma_alloc, wc_after_vmalloc, wc_after_vmalloc_area;

/* memory_dma_buf.c */
wc_on_return wc_after_dma_buf_export;

#endif
