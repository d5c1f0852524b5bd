/* SPDX-License-Identifier: GPL-2.0-only */
/* The allocators of pages and of per-CPU memory, and their accounts. */
#ifndef WC_COMPAT_PAGES_H
#define WC_COMPAT_PAGES_H

#include <linux/mm.h>
#include <linux/vmalloc.h>
#include <trace/events/percpu.h>

#define WC_PAGE_FREE_PARAMS	struct page *page, unsigned int order
#define WC_PERCPU_FREE_PARAMS	void *base, int offset, void __percpu *ptr
#define WC_PERCPU_ASKED		bool reserved, bool is_atomic, size_t size, size_t align

#ifdef WC_HAVE_PERCPU_CALL_SITE
#define WC_PERCPU_ALLOC_PARAMS \
	unsigned long site, WC_PERCPU_ASKED, WC_PERCPU_FREE_PARAMS, size_t bytes, gfp_t gfp
#else
#define WC_PERCPU_ALLOC_PARAMS WC_PERCPU_ASKED, WC_PERCPU_FREE_PARAMS
#endif

#ifdef WC_HAVE_NOPROF
#define WC_VMALLOC	"__vmalloc_node_range_noprof"
#define WC_BULK_PAGES	"alloc_pages_bulk_noprof"
#else
#define WC_VMALLOC	"__vmalloc_node_range"
#define WC_BULK_PAGES	(__is_defined(WC_HAVE_BULK_PAGES) ? "__alloc_pages_bulk" : NULL)
#endif

/* Which argument of that function is the array, counted from 0. */
#define WC_BULK_PAGES_ARRAY (4 + __is_defined(WC_HAVE_BULK_PAGE_LIST))

/* No machine has a frame this far up. */
#define WC_MAX_PFN BIT(BITS_PER_LONG == 64 ? 48 - PAGE_SHIFT : 24)

/* Sets *@pfn if @page, which may be any number, is where the struct page of a frame would be. */
static inline bool wc_compat_pfn_of(const struct page *page, unsigned long *pfn)
{
	/* Here page_to_pfn() would read the page. */
	if (IS_ENABLED(CONFIG_SPARSEMEM) && !IS_ENABLED(CONFIG_SPARSEMEM_VMEMMAP))
		return false;
	*pfn = page_to_pfn(page);
	return *pfn < WC_MAX_PFN && pfn_to_page(*pfn) == page;
}

/* The same, where @ptr may also be the address of a page's first byte. */
static inline bool wc_compat_frame_of(const void *ptr, unsigned long *pfn)
{
	if (!PAGE_ALIGNED(ptr))
		return wc_compat_pfn_of(ptr, pfn);
	if (virt_addr_valid(ptr))
		return wc_compat_pfn_of(virt_to_page(ptr), pfn);
	/* Before vmalloc had huge pages, vmalloc_to_page() warned of a device's huge mapping. */
	if (__is_defined(WC_HAVE_HUGE_VMALLOC) && is_vmalloc_addr(ptr))
		ptr = vmalloc_to_page(ptr);
	return ptr && wc_compat_pfn_of(ptr, pfn);
}

/* The first word of a struct page has its flags, whatever their type. */
static inline const unsigned long *wc_compat_page_flags(unsigned long pfn)
{
	return (const unsigned long *)&pfn_to_page(pfn)->flags;
}

/* The free pages that @cpu keeps for itself, which the zone does not count as free. */
static inline int wc_compat_pages_on_cpu(const struct zone *zone, int cpu)
{
#ifdef WC_HAVE_PER_CPU_PAGESET
	return READ_ONCE(per_cpu_ptr(zone->per_cpu_pageset, cpu)->count);
#else
	return READ_ONCE(per_cpu_ptr(zone->pageset, cpu)->pcp.count);
#endif
}

#endif
