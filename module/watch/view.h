/* SPDX-License-Identifier: GPL-2.0-only */
/* A reader's copy of a watch's holds, a batch at a time. */
#ifndef WC_WATCH_VIEW_H
#define WC_WATCH_VIEW_H

#include "watch.h"

/* A hold, with all that a reader shows beside it. */
struct wc_viewed {
	struct wc_hold hold;
	s64 effective;			/* of its object */
	u64 age;
	u64 winning;			/* for how long it has been winning without a break */
	u64 won;			/* for how long it has won in all */
	bool wins;
	const char *excuse;		/* why a request cannot bite, or NULL */
	enum wc_netting netted;
	struct wc_label label;
	char owner[WC_OWNER_SIZE];
};

struct wc_view {
	struct wc_watch *watch;
	struct wc_viewed *batch;	/* what wc_view_take() returned */

	/* Private. */
	u32 serial;			/* of the watch that was last refreshed, or 0 */
	struct wc_viewed *holds;
	unsigned int count, room;
	s64 sums[WC_MAX_POOLS];		/* as of the refresh */
};

/**
 * wc_view_take() - Copy the next batch of a watch's live holds
 * @view: zeroed before its first use; its batch receives the holds
 * @watch: the watch
 * @place: where to start, from 0; receives the place of the batch, so add 1 for the next
 *
 * The first call for a watch takes a census. If the watch has objects, all of its holds
 * are copied at that moment. A keyed watch, which may have millions, is copied by bucket.
 *
 * Context: Sleeps, under wc_mutex, which must be held for as long as the batch is used.
 * Return: The number of holds in the batch, 0 if none is left, or -ENOMEM.
 */
int wc_view_take(struct wc_view *view, struct wc_watch *watch, unsigned int *place);

/* Frees the copy, so that the next wc_view_take() starts afresh. Sleeps. */
void wc_view_cleanup(struct wc_view *view);

#endif
