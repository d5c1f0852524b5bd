/* SPDX-License-Identifier: GPL-2.0-only */
/* What the hooks of a keyed watch call, where a release says which hold it ends. */
#ifndef WC_WATCH_HOLDS_H
#define WC_WATCH_HOLDS_H

#include "hold_steps.h"

/**
 * wc_holds_acquire() - Begin a hold
 * @watch: the watch
 * @hit: the current hit
 * @change: the object, handle, value and caller
 *
 * If the handle has a hold already, its release was missed, and it is replaced.
 *
 * Context: In a hit.
 */
void wc_holds_acquire(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change);

/**
 * wc_holds_acquire_once() - Begin a hold whose acquire may be reported twice
 * @watch: the watch
 * @hit: the current hit
 * @change: the object, handle, value and caller
 *
 * Like wc_holds_acquire(), but does nothing if the handle has a hold of the same value.
 *
 * Context: In a hit.
 */
void wc_holds_acquire_once(struct wc_watch *watch, struct wc_hit *hit,
			   const struct wc_change *change);

enum wc_release {
	WC_RELEASE_BY_CALLER,	/* attributed to the hit's caller; a stray if there is no hold */
	WC_RELEASE_IF_HELD,	/* attributed to the holder; ignored if there is no hold */
};

/**
 * wc_holds_release() - End a hold
 * @watch: the watch
 * @hit: the current hit
 * @change: the object and handle. The caller is looked up here, only if it is needed.
 * @how: whom the release is attributed to
 *
 * Context: In a hit.
 */
void wc_holds_release(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change,
		      enum wc_release how);

/**
 * wc_holds_release_vetted() - End a hold, where not every release with no hold is a stray
 * @watch: the watch
 * @hit: the current hit, to whose caller the release is attributed
 * @change: as for wc_holds_release()
 * @is_stray: decides, by the caller in the hit's key, if there is no hold
 *
 * Context: In a hit.
 */
void wc_holds_release_vetted(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change,
			     bool (*is_stray)(const struct wc_hit *hit));

/* In a hit. The value of the hold on @object that has @handle, or 0 if there is none. */
s64 wc_holds_value(struct wc_watch *watch, struct wc_hit *hit, u64 object, u64 handle);

/**
 * wc_holds_section() - Record a section that has ended, such as one with interrupts off
 * @watch: a watch of WC_SHAPE_LONGEST
 * @hit: the current hit
 * @change: the object and caller, with the section's length in nanoseconds as the value
 * @keep: how many of its longest sections the object keeps
 *
 * Context: In a hit.
 */
void wc_holds_section(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		      unsigned int keep);

typedef void (*wc_hold_visitor)(struct wc_hold_txn *txn, struct wc_hold *hold, void *data);

/**
 * wc_holds_visit() - Visit each hold in a bucket, in a transaction on its object
 * @watch: a keyed watch
 * @bucket: the bucket's number
 * @visit: may drop the hold, once it has given the hit's key a caller with wc_watch_recall()
 * @data: passed to @visit
 *
 * Context: Process context, outside any hit. Does not sleep.
 */
void wc_holds_visit(struct wc_watch *watch, unsigned int bucket, wc_hold_visitor visit, void *data);

#endif
