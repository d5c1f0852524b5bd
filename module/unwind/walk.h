/* SPDX-License-Identifier: GPL-2.0-only */
/* A walk up the stack, which turns frames into symbol ids for as long as it is asked to. */
#ifndef WC_UNWIND_WALK_H
#define WC_UNWIND_WALK_H

#include "walk_fast.h"

/* Makes @walk ready to put its results in @frames. Call it after wc_sites_init(). */
void wc_walk_init(struct wc_walk *walk, u32 *frames, struct wc_walk_scratch *scratch);

/* In a hit. wc_walk_begin() for any origin and with nothing cached. */
void wc_walk_begin_slowly(struct wc_walk *walk, unsigned int want, bool name_entry);

/* In a hit. Walks on to @want frames, first stepping out of the last one if @site is given. */
void wc_walk_proceed(struct wc_walk *walk, unsigned int want, const struct wc_site *site);

/* In a hit. Moves the origin up the stack to the return address @ret, or to nowhere. */
void wc_walk_rebase(struct wc_walk *walk, unsigned long ret);

/*
 * In a hit. Walks from the origin until there are @want frames, at most
 * WC_WALK_MAX, or the stack ends. If a function was entered, frame 0 is looked
 * up only for @name_entry. @frames is walk->frames, which a caller that knows
 * where it lies need not load.
 */
static __always_inline void wc_walk_begin(struct wc_walk *walk, u32 *frames, unsigned int want,
					  bool name_entry)
{
	unsigned long function = walk->origin.function;
	struct wc_cursor cursor = walk->origin.cursor;
	const struct wc_site *site;

	if (unlikely(!WC_OWN_UNWINDER || walk->origin.kind > WC_FROM_TRACEPOINT))
		goto slowly;
	if (function && name_entry) {
		site = wc_sites_find(walk->sites, function ^ WC_PLACE_EXACT);
		if (unlikely(!site))
			goto slowly;
		frames[0] = site->symbol;
	}
	wc_walk_reset(walk);
	wc_cursor_bound_own(&cursor);
	site = wc_walk_fast(walk, frames, cursor, function, !!function, want);
	if (unlikely(site || wc_walk_wants_more(walk, want)))
		wc_walk_proceed(walk, want, site);
	return;
slowly:
	wc_walk_begin_slowly(walk, want, name_entry);
}

/**
 * wc_walk_name() - Copy the symbol of a frame that has been walked
 * @walk: the walk
 * @level: the frame
 *
 * Context: In a hit.
 * Return: The copy, which lasts until the walk next looks a symbol up.
 */
char *wc_walk_name(struct wc_walk *walk, unsigned int level);

#endif
