/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The causes of the work items and timers that are waiting to run, by their addresses.
 * All of these but the last three run in a hit.
 */
#ifndef WC_CAUSE_PENDING_H
#define WC_CAUSE_PENDING_H

#include "../base/table.h"
#include "../unwind/callbacks.h"

/* Identifies what is pending. */
struct wc_pending {
	const void *object;
	const void *function;	/* the callback that the object had when it was handed over */
	enum wc_runs runs;
	bool may_be_starting;	/* for a hand-off: an earlier one may be about to run */
};

/*
 * Records from another generation are void. It is never 0, and changes when the table is
 * made, and whenever a hand-off goes unrecorded that might have replaced a record.
 */
extern atomic_t wc_pending_generation;

/* Replaces the object's record by @cause, or by nothing if @cause->hops is 0. */
void wc_pending_put(const struct wc_pending *pending, const struct wc_cause *cause);

/**
 * wc_pending_get() - Read an object's cause
 * @pending: the object
 * @cause: receives the cause, or zeroes if there is no record
 * @take: drop the record, since the object is starting to run. If the record may be that
 *	  of a later run already, it stays, and is not read.
 */
void wc_pending_get(const struct wc_pending *pending, struct wc_cause *cause, bool take);

/* Any context. Counts a hand-off whose cause cannot be kept. */
void wc_pending_lose(void);

/* Any context. Counts a hand-off that went unrecorded, and voids every record. */
void wc_pending_miss(void);

/* Under wc_mutex. Returns the number of hand-offs that were lost. */
u64 wc_pending_usage(struct wc_usage *usage);

/* Makes a table of at least @size records. Sleeps. Returns 0 or -ENOMEM. */
int wc_pending_init(unsigned int size);
void wc_pending_cleanup(void);

#endif
