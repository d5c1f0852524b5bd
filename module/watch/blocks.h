/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Holds on page frames, in a keyed watch. Their key is a frame's number.
 *
 * Pages that were allocated together can be freed one by one. So a run of pages is kept as
 * the page allocator keeps it, in aligned blocks of a power of two, and freeing a part of a
 * block leaves holds on the rest.
 */
#ifndef WC_WATCH_BLOCKS_H
#define WC_WATCH_BLOCKS_H

#include "holds.h"

/* A hold on page frames has one of these as its handle. Other holds must have neither. */
enum {
	WC_HANDLE_BLOCK = 0x100,	/* an aligned block */
	WC_HANDLE_SCATTERED,		/* pages that lie anywhere, and are freed with the first */
};

/**
 * wc_blocks_acquire() - Begin holds on pages
 * @watch: the watch
 * @hit: the current hit
 * @change: the first frame as its object, a handle from above, bytes, a pool and the caller
 * @may_repeat: another hook may have reported the same pages
 *
 * Context: In a hit.
 */
void wc_blocks_acquire(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		       bool may_repeat);

/**
 * wc_blocks_release() - End whatever holds there are on a run of pages
 * @watch: the watch
 * @hit: the current hit, to whose caller the release is attributed
 * @pfn: the first frame
 * @count: how many there are
 *
 * Context: In a hit.
 */
void wc_blocks_release(struct wc_watch *watch, struct wc_hit *hit, unsigned long pfn,
		       unsigned long count);

/* In a hit. Copies the hold whose first frame is @pfn, or returns false if there is none. */
bool wc_blocks_look_up(struct wc_watch *watch, struct wc_hit *hit, unsigned long pfn,
		       struct wc_hold *copy);

#endif
