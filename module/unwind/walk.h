/* SPDX-License-Identifier: GPL-2.0-only */
/* Walks up the stack, turning as many frames into symbol ids as the caller asks for. */
#ifndef WC_UNWIND_WALK_H
#define WC_UNWIND_WALK_H

#include "walk_fast.h"

/**
 * wc_walk_init() - Set up a walk, which can then be used for any number of hits
 * @walk: the walk
 * @frames: where its results go; room for WC_WALK_ROOM symbol ids
 * @scratch: scratch space for this walk alone
 *
 * Context: Any, after wc_sites_init().
 */
void wc_walk_init(struct wc_walk *walk, u32 *frames, struct wc_walk_scratch *scratch);

/* In a hit. The slow path of wc_walk_begin(), for any origin and for uncached sites. */
void wc_walk_begin_slowly(struct wc_walk *walk, unsigned long want, bool name_entry);

/**
 * wc_walk_proceed() - Continue a walk
 * @walk: a walk that has begun
 * @want: the total number of frames wanted, at most WC_WALK_MAX
 * @site: the last frame's site if the cursor has yet to step out of it; otherwise NULL
 *
 * Context: In a hit.
 */
void wc_walk_proceed(struct wc_walk *walk, unsigned long want, const struct wc_site *site);

/**
 * wc_walk_to_dispatcher() - Walk from the origin to the first dispatcher or interrupted frame
 * @walk: a walk whose origin is set. It cannot be continued afterwards.
 *
 * Context: In a hit.
 */
void wc_walk_to_dispatcher(struct wc_walk *walk);

/**
 * wc_walk_rebase() - Move a walk's origin up the stack, past the tracer's frames
 * @walk: a walk whose origin is set
 * @ret: the return address to move to. If it is not found, the origin becomes WC_FROM_NOWHERE.
 *
 * Context: In a hit.
 */
void wc_walk_rebase(struct wc_walk *walk, unsigned long ret);

/**
 * wc_walk_begin() - Walk from the origin until there are enough frames or the stack ends
 * @walk: a walk whose origin is set
 * @frames: @walk->frames, passed in so that a caller that knows the address saves a load
 * @want: the number of frames wanted, at most WC_WALK_MAX
 * @name_entry: if the origin is a function's entry, look that function up as frame 0.
 *		Otherwise frame 0 is counted but not set.
 *
 * Context: In a hit.
 * Return: true if the fast path was enough, so that no frame was interrupted or lost.
 */
static __always_inline bool wc_walk_begin(struct wc_walk *walk, u32 *frames, unsigned long want,
					  bool name_entry)
{
	const struct wc_site *site = NULL;

	if (unlikely(!wc_walk_begin_fast(walk, frames, want, name_entry, &site))) {
		wc_walk_begin_slowly(walk, want, name_entry);
		return false;
	}
	if (likely(!site && !wc_walk_wants_more(walk, want)))
		return true;
	wc_walk_proceed(walk, want, site);
	return false;
}

/**
 * wc_walk_name() - Copy the symbol of a frame that has been walked
 * @walk: the walk
 * @level: the frame
 *
 * Context: In a hit.
 * Return: The copy, which is valid until the walk's next symbol look-up.
 */
char *wc_walk_name(struct wc_walk *walk, unsigned int level);

#endif
