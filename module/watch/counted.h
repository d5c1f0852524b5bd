/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Reference counts. An object's count is made of parts, each with its own handle, and each
 * part of shares: one for each caller in each process, and one for the gets that no hook
 * saw. A put never undoes a get of another part.
 */
#ifndef WC_WATCH_COUNTED_H
#define WC_WATCH_COUNTED_H

#include "census.h"
#include "shares.h"

/* For @before, where the hook cannot read the part's count. */
#define WC_COUNT_UNKNOWN (-1)

/* wc_object_begin(), for a get or a put. */
static __always_inline bool wc_counted_begin(struct wc_hold_txn *txn, struct wc_watch *watch,
					     struct wc_hit *hit, const struct wc_count_call *call)
{
	struct wc_object_ref ref = { call->object, call->object, call->subject };

	if (!wc_object_begin(txn, watch, hit, ref))
		return false;
	txn->kernel_count = call->kernel_count;
	return true;
}

/**
 * wc_counted_get() - Record a get
 * @watch: the watch
 * @hit: the current hit, whose key has the caller unless the call has already returned
 * @call: the get
 * @before: the part's count before the call, if code that no hook sees can change it;
 *	    otherwise WC_COUNT_UNKNOWN
 *
 * Context: In a hit.
 */
void wc_counted_get(struct wc_watch *watch, struct wc_hit *hit, const struct wc_count_call *call,
		    s64 before);

/* Like wc_counted_get(), for a put at a function's entry. This sets @call->row if it needs it. */
void wc_counted_put(struct wc_watch *watch, struct wc_hit *hit, struct wc_count_call *call,
		    s64 before);

/* The same for a put that is known to undo a get which no hook saw. It needs no row. */
void wc_counted_put_unseen(struct wc_watch *watch, struct wc_hit *hit,
			   const struct wc_count_call *call, s64 before);

/* A get and a put with no check of the count, in a transaction that wc_counted_begin() began. */
void wc_counted_add(struct wc_hold_txn *txn, const struct wc_count_call *call);
void wc_counted_take(struct wc_hold_txn *txn, struct wc_count_call *call);

/* Ends all the shares of an object that has been destroyed. In a hit, whose key has the caller. */
void wc_counted_destroy(struct wc_watch *watch, struct wc_hit *hit, u64 object);

/* Ends and frees a claim. In a transaction on its object. */
void wc_counted_drop(struct wc_hold_txn *txn, struct wc_claim *claim);

/* One part of an object's count, as a census finds it. */
struct wc_count_part {
	u64 object;
	const struct wc_label *label;
	u64 handle;
	s64 count;
	const char *owner, *owner_name;	/* joined, they own what no hook saw; each may be NULL */
	bool is_derived;		/* no hook follows this part, so no call is in flight */
};

/**
 * wc_counted_audit() - Compare one part of the kernel's count with the table
 * @census: the census
 * @part: the part. One that is left out is taken to be 0.
 *
 * Context: From enumerate(). Does not sleep.
 */
void wc_counted_audit(struct wc_census *census, const struct wc_count_part *part);

/* Removes what a census needed only while it ran. In a transaction on the object. */
void wc_counted_tidy(struct wc_hold_txn *txn);

#endif
