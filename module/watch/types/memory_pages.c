// SPDX-License-Identifier: GPL-2.0-only
/*
 * The memory watch's hooks on the allocators of pages: the buddy allocator, CMA and vmalloc.
 * All of them give pages back through one tracepoint, which inlining cannot hide.
 */
#include "memory.h"

/*
 * User pages and the page cache, which are most of all pages, need no look at the stack.
 * zram's pages can be moved too, but it may not start I/O to get them.
 */
#define WC_GFP_USER_PAGE (__GFP_MOVABLE | __GFP_IO)

static __always_inline bool is_user_page(gfp_t gfp)
{
	return (gfp & WC_GFP_USER_PAGE) == WC_GFP_USER_PAGE;
}

/* The caller; or NULL if the pages are filtered out, or for another allocator or the page cache. */
static __always_inline struct wc_row *page_holder(struct wc_watch *watch, struct wc_hit *hit)
{
	if (wc_memory_is_for_us() || !wc_watch_admits(watch, hit))
		return NULL;
	return wc_watch_unexcused_caller(watch, hit);
}

static __always_inline void acquire(struct wc_watch *watch, struct wc_hit *hit, struct page *page,
				    unsigned long count, struct wc_row *row, bool may_repeat)
{
	wc_blocks_acquire(watch, hit, &(struct wc_change){
		.object = page_to_pfn(page),
		.handle = WC_HANDLE_BLOCK,
		.value = (s64)count << PAGE_SHIFT,
		.pool = WC_MEMORY_PAGES,
		.row = row,
	}, may_repeat);
}

void wc_on_page_alloc(void *tap, struct page *page, unsigned int order, gfp_t gfp, int type)
{
	struct wc_hit *hit = page && !is_user_page(gfp) ? wc_tap_enter(tap) : NULL;
	struct wc_row *row;

	if (!hit)
		return;
	row = page_holder(wc_tap_watch(tap), hit);
	if (row)
		acquire(wc_tap_watch(tap), hit, page, BIT(order), row, false);
	wc_hit_exit(hit);
}

WC_DEFINE_PROBE(wc_on_page_free, WC_PAGE_FREE_PARAMS,
		wc_blocks_release(wc_tap_watch(tap), hit, page_to_pfn(page), BIT(order)))

/* What is saved of a call to the bulk allocator: a run of empty places in its array. */
enum { FIRST_PLACE, NR_PLACES };

/*
 * The bulk allocator has no tracepoint. It fills the empty places of an array, whose other
 * pages may be anyone's. Only the first run of empty places is followed.
 */
bool wc_before_bulk_pages(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call)
{
	struct page **first = (void *)wc_hit_arg(hit, WC_BULK_PAGES_ARRAY), **end;
	int count = 0;

	if (!first || is_user_page((__force gfp_t)wc_hit_arg(hit, 0)))
		return false;
	end = first + (int)wc_hit_arg(hit, 3);
	while (first < end && *first)
		first++;
	while (first + count < end && !first[count])
		count++;
	call->args[FIRST_PLACE] = (unsigned long)first;
	call->args[NR_PLACES] = count;
	call->row = count ? page_holder(wc_tap_watch(tap), hit) : NULL;
	return call->row;
}

void wc_after_bulk_pages(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			 unsigned long result)
{
	struct page **pages = (void *)call->args[FIRST_PLACE];
	struct wc_watch *watch = wc_tap_watch(tap);
	unsigned long i;

	wc_watch_recall(watch, hit, call->row);
	/* It may fall back on the plain allocator, whose tracepoint has then reported the page. */
	for (i = 0; i < call->args[NR_PLACES] && pages[i]; i++)
		acquire(watch, hit, pages[i], 1, call->row, true);
}

/* cma_alloc(area, count, ...) */
void wc_after_cma_alloc(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			unsigned long result)
{
	struct wc_watch *watch = wc_tap_watch(tap);

	if (result)
		acquire(watch, hit, (struct page *)result, call->args[1],
			wc_watch_recall(watch, hit, call->row), false);
}

/* An area that has huge pages is larger than was asked for. Every area ends in a gap. */
static size_t mapped_size(const void *area, size_t asked)
{
	size_t size = PAGE_ALIGN(asked);

	while (IS_ENABLED(CONFIG_HAVE_ARCH_HUGE_VMALLOC) && !IS_ALIGNED(size, PMD_SIZE) &&
	       vmalloc_to_page(area + size))
		size += PAGE_SIZE;
	return size;
}

/* Where both of the functions below are hooked, both report the area. */
static void acquire_area(struct wc_tap *tap, struct wc_hit *hit, const void *area, size_t size,
			 struct wc_row *row)
{
	struct page *first = wc_memory_is_for_us() ? NULL : vmalloc_to_page(area);
	struct wc_watch *watch = wc_tap_watch(tap);

	if (!first)
		return;
	wc_blocks_acquire(watch, hit, &(struct wc_change){
		.object = page_to_pfn(first),
		.handle = WC_HANDLE_SCATTERED,
		.value = mapped_size(area, size),
		.pool = WC_MEMORY_VMALLOC,
		.row = wc_watch_recall(watch, hit, row),
	}, true);
}

/*
 * Every kind of vmalloc comes to __vmalloc_node_range(size, ...), and that alone calls
 * __vmalloc_area_node(vm_struct, ...). A compiler inlines one or the other. Neither is exported,
 * but link-time optimisation has no cause to move a first argument that is in use.
 */
void wc_after_vmalloc(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
		      unsigned long result)
{
	if (result)
		acquire_area(tap, hit, (void *)wc_compat_untagged(result), call->args[0],
			     call->row);
}

void wc_after_vmalloc_area(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			   unsigned long result)
{
	const struct vm_struct *vm = (void *)call->args[0];

	if (result)
		acquire_area(tap, hit, (void *)wc_compat_untagged(result),
			     (size_t)vm->nr_pages << PAGE_SHIFT, call->row);
}
