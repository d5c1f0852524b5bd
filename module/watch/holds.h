/* SPDX-License-Identifier: GPL-2.0-only */
/* The hold engine: what a watch's hooks call. All of it runs in a hit. */
#ifndef WC_WATCH_HOLDS_H
#define WC_WATCH_HOLDS_H

#include "hold_steps.h"

/* Holds that have a handle of their own. Acquiring a live handle replaces its hold. */
void wc_holds_acquire(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change);
void wc_holds_update(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change);

enum wc_release {
	WC_RELEASE_BY_CALLER,	/* finds the caller if it has to; one with no acquire is a stray */
	WC_RELEASE_IF_HELD,	/* in the holder's own name, and of no interest if there is none */
};

void wc_holds_release(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change,
		      enum wc_release how);

/* A section of @change->value nanoseconds has ended. Its object keeps the @keep longest. */
void wc_holds_section(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		      unsigned int keep);

/*
 * Counted holds. The handle is what gets and puts are made through.
 * With WC_HOLD_UNPAIRED, the value is the kernel's own count after the change.
 * A put may leave its row out, and its caller is then found if that is needed.
 */
void wc_counted_get(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change);
void wc_counted_put(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change);

/* A call on an object that is held already. If it @renews the hold, the caller takes it over. */
void wc_counted_repeat(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		       bool renews);

/* The object, which @txn has locked, was found held when the watch began. */
void wc_counted_adopt(struct wc_hold_txn *txn, const struct wc_change *change);

#endif
