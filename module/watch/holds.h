/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The hold engine: what a watch's hooks call. wc_holds_*() are for holds that each
 * have their own handle. wc_counted_*() are for reference counts, where many gets
 * and puts go through one handle.
 */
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
 * wc_holds_update() - Change a hold's value, or begin a hold if the handle has none
 * @watch: the watch
 * @hit: the current hit
 * @change: the object, handle, value and caller
 *
 * The caller becomes the holder, unless the value is the same as before.
 *
 * Context: In a hit.
 */
void wc_holds_update(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change);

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

/**
 * wc_counted_get() - Record a get
 * @watch: the watch
 * @hit: the current hit
 * @change: the object, handle and caller. If its flags have WC_HOLD_UNPAIRED, its
 *	    value is the kernel's own count after the change.
 *
 * Context: In a hit.
 */
void wc_counted_get(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change);

/**
 * wc_counted_put() - Record a put
 * @watch: the watch
 * @hit: the current hit
 * @change: as for wc_counted_get(), but the row may be NULL: the caller is then
 *	    looked up here, only if it is needed
 *
 * Context: In a hit.
 */
void wc_counted_put(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change);

/**
 * wc_counted_repeat() - Record a call on an object that is held already
 * @watch: the watch
 * @hit: the current hit
 * @change: the object, handle and caller
 * @renews: the call renews the hold. If the object has one hold, of one get, the
 *	    caller takes it over. Any other call is counted as unchanged.
 *
 * Context: In a hit.
 */
void wc_counted_repeat(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		       bool renews);

/**
 * wc_counted_adopt() - Record a get that was made before the watch began
 * @txn: a transaction on the object
 * @change: the object and handle, with no row
 *
 * Does nothing if a hook has recorded a get on the handle in the meantime.
 *
 * Context: In a transaction.
 */
void wc_counted_adopt(struct wc_hold_txn *txn, const struct wc_change *change);

#endif
