/* SPDX-License-Identifier: GPL-2.0-only */
/* A reader's copy of one bucket of a watch's holds. Under wc_mutex; these sleep. */
#ifndef WC_WATCH_VIEW_H
#define WC_WATCH_VIEW_H

#include "watch.h"

struct wc_view {
	struct wc_watch *watch;
	u64 now;
	unsigned int count;
	size_t room;		/* in bytes */
	char *holds;
};

/* What a reader is to know of a hold's object. */
struct wc_object_state {
	s64 effective;
	s64 unexplained;	/* the part of it that no hold accounts for */
	bool has_unexplained;
};

static inline struct wc_hold *wc_view_hold(const struct wc_view *view, unsigned int i)
{
	return (struct wc_hold *)(view->holds + (size_t)i * view->watch->table.hold_size);
}

/*
 * Copies the live holds of the first bucket at or after *@bucket that has any.
 * Returns their number, 0 if there is no such bucket, or -ENOMEM. The holds on
 * each object lie together.
 */
int wc_view_take(struct wc_view *view, struct wc_watch *watch, unsigned int *bucket);

/* Describes the object whose holds begin at @first, and returns where they end. */
unsigned int wc_view_object(const struct wc_view *view, unsigned int first,
			    struct wc_object_state *state);

bool wc_view_wins(const struct wc_view *view, const struct wc_hold *hold,
		  const struct wc_object_state *state);

void wc_view_cleanup(struct wc_view *view);

#endif
