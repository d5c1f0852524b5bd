/* SPDX-License-Identifier: GPL-2.0-only */
/* A reader's copy of one bucket of a watch's holds. */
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

/* What a reader shows about an object, beside its holds. */
struct wc_object_state {
	s64 effective;
	s64 unexplained;	/* the part of the effective value that no hold accounts for */
	bool has_unexplained;
};

static inline struct wc_hold *wc_view_hold(const struct wc_view *view, unsigned int i)
{
	return (struct wc_hold *)(view->holds + (size_t)i * view->watch->table.hold_size);
}

/**
 * wc_view_take() - Copy the live holds of the next bucket that has any
 * @view: zeroed before its first use; receives the holds, sorted by object
 * @watch: the watch
 * @bucket: the bucket to start from; receives the bucket that was copied
 *
 * Holds that the watch's is_alive() rejects are left out, and ended if they are old.
 *
 * Context: Sleeps, under wc_mutex.
 * Return: The number of holds, 0 if no bucket is left, or -ENOMEM.
 */
int wc_view_take(struct wc_view *view, struct wc_watch *watch, unsigned int *bucket);

/**
 * wc_view_object() - Work out an object's effective value, and how much of it is unexplained
 * @view: the view
 * @first: the index of the object's first hold
 * @state: receives the result
 *
 * Context: Under wc_mutex, held since wc_view_take().
 * Return: The index after the object's last hold.
 */
unsigned int wc_view_object(const struct wc_view *view, unsigned int first,
			    struct wc_object_state *state);

/* Is @hold shown as a winner, given the @state of its object? */
bool wc_view_wins(const struct wc_view *view, const struct wc_hold *hold,
		  const struct wc_object_state *state);

/* Frees the copy. Sleeps, and does not need wc_mutex. */
void wc_view_cleanup(struct wc_view *view);

#endif
