// SPDX-License-Identifier: GPL-2.0-only
/*
 * The memory watch's hook on dma-buf.
 *
 * A buffer's hold replaces that of its struct dma_buf, so the kfree() of that ends it. The
 * holds on its pages end too, or they would be counted twice. Only the exporter knows which
 * pages those are, and it cannot be asked in a hook. So its private object is searched for
 * something that describes exactly as many bytes as the buffer has.
 */
#include <linux/dma-buf.h>
#include <linux/scatterlist.h>

#include "../../base/peek.h"
#include "memory.h"

/* How much of the private object is searched. */
#define WC_SEARCHED_BYTES 1024

struct search {
	struct wc_watch *watch;
	struct wc_hit *hit;
	unsigned long pages;	/* in the buffer */
};

/* Any other pointer may lead to a device's registers, which must not be read. */
static bool is_in_ram(const void *ptr)
{
	return IS_ALIGNED((unsigned long)ptr, sizeof(long)) && virt_addr_valid(ptr);
}

/* Copies the hold that begins with the page that @ptr is or points to. False if there is none. */
static bool find_hold(const struct search *search, const void *ptr, struct wc_hold *hold)
{
	unsigned long pfn;

	return wc_compat_frame_of(ptr, &pfn) &&
	       wc_blocks_look_up(search->watch, search->hit, pfn, hold);
}

/* Adds up the pages of a scatter list, and releases them if asked. 0 if it is no such list. */
static unsigned long walk_list(const struct search *search, const struct sg_table *table,
			       bool releases)
{
	struct scatterlist entry, *next = table->sgl;
	unsigned long pages = 0, pfn;
	unsigned int i;

	for (i = 0; i < table->orig_nents; i++, next++) {
		if (!is_in_ram(next) || !wc_peek(entry, *next))
			return 0;
		if (sg_is_chain(&entry)) {
			next = sg_chain_ptr(&entry);
			if (!is_in_ram(next) || !wc_peek(entry, *next) || sg_is_chain(&entry))
				return 0;
		}
		if (!entry.length || !wc_compat_pfn_of(sg_page(&entry), &pfn))
			return 0;
		pages += PFN_UP(entry.length);
		if (releases)
			wc_blocks_release(search->watch, search->hit, pfn, PFN_UP(entry.length));
	}
	return pages;
}

static bool take_scatter_table(const struct search *search, const struct sg_table *at)
{
	struct sg_table table;

	return is_in_ram(at) && wc_peek(table, *at) && table.orig_nents <= search->pages &&
	       walk_list(search, &table, false) == search->pages && walk_list(search, &table, true);
}

/* A vmalloc area, or a run of pages that one caller allocated. */
static bool take_run(const struct search *search, const void *ptr)
{
	struct wc_hold first, next;
	unsigned long pages;

	if (!find_hold(search, ptr, &first))
		return false;
	pages = PFN_DOWN(first.value);
	while (first.handle == WC_HANDLE_BLOCK && pages < search->pages &&
	       wc_blocks_look_up(search->watch, search->hit, first.object + pages, &next) &&
	       next.handle == WC_HANDLE_BLOCK && next.row == first.row)
		pages += PFN_DOWN(next.value);
	if (pages != search->pages)
		return false;
	wc_blocks_release(search->watch, search->hit, first.object,
			  first.handle == WC_HANDLE_BLOCK ? pages : 1);
	return true;
}

/* An array that has a pointer to each page. */
static bool take_array(const struct search *search, struct page * const *array)
{
	s64 bytes = wc_holds_value(search->watch, search->hit, wc_memory_object(array),
				   WC_HANDLE_OBJECT);
	struct wc_hold area;
	unsigned long i, pfn;
	struct page *page;

	if (!bytes && is_vmalloc_addr(array) && find_hold(search, array, &area))
		bytes = area.value;
	if (bytes < search->pages * sizeof(*array))
		return false;
	for (i = 0; i < search->pages; i++)
		if (!wc_peek(page, array[i]) || !wc_compat_pfn_of(page, &pfn))
			return false;
	for (i = 0; i < search->pages && wc_peek(page, array[i]); i++)
		wc_blocks_release(search->watch, search->hit, page_to_pfn(page), 1);
	return true;
}

/* If the private object has no hold, it is older than the watch, and so are the pages. */
static void take_pages(const struct search *search, void * const *private)
{
	size_t bytes = wc_holds_value(search->watch, search->hit, wc_memory_object(private),
				      WC_HANDLE_OBJECT);
	void * const *end = private + min_t(size_t, bytes, WC_SEARCHED_BYTES) / sizeof(*end);
	void * const *member;
	void *word;

	for (member = private; member < end && wc_peek(word, *member); member++) {
		if (!wc_compat_is_kernel_address((unsigned long)word))
			continue;
		word = (void *)wc_compat_untagged((unsigned long)word);
		if (take_scatter_table(search, (void *)member) ||
		    take_scatter_table(search, word) || take_run(search, word) ||
		    take_array(search, word))
			return;
	}
}

void wc_after_dma_buf_export(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			     unsigned long result)
{
	const struct dma_buf *buffer = (void *)result;
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_change change = { .object = wc_memory_object(buffer), .pool = WC_MEMORY_DMA_BUF };

	if (IS_ERR_OR_NULL(buffer))
		return;
	if (buffer->size)
		take_pages(&(struct search){ watch, hit, PFN_UP(buffer->size) }, buffer->priv);
	wc_holds_release(watch, hit, &change, WC_RELEASE_IF_HELD);
	change.value = buffer->size;
	change.row = wc_watch_recall(watch, hit, call->row);
	wc_holds_acquire(watch, hit, &change);
}
