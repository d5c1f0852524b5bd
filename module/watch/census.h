/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A census makes a watch's table agree with the kernel. The watch's type lists what the
 * kernel holds, and "audits" each item: wc_limit_audit() or wc_counted_audit() compares it
 * with the table. A claim that no audit vouches for is then ended.
 *
 * The kernel is right, unless a hooked call is still in flight. So a difference on an
 * object that a hook has just touched is first disputed, and the type is asked again.
 */
#ifndef WC_WATCH_CENSUS_H
#define WC_WATCH_CENSUS_H

#include "objects.h"

struct wc_census {
	struct wc_watch *watch;
	void *data;		/* for the type to use */
	bool is_first;		/* the watch is starting */
	bool is_final;		/* there will be no further pass, so believe the kernel */
	bool incomplete;	/* set by enumerate() if it may have left objects out */
	bool is_full;		/* the table had no room for something that the kernel has */
	bool disputed;		/* this pass found a difference, and left it */
};

/**
 * wc_census_enter() - Lock an object for an audit
 * @census: the census
 * @txn: the transaction to begin, which wc_txn_exit() ends
 * @ref: the object
 *
 * Context: From enumerate(). Does not sleep.
 */
static inline void wc_census_enter(struct wc_census *census, struct wc_hold_txn *txn,
				   struct wc_object_ref ref)
{
	wc_object_enter(txn, census->watch, ref);
	if (census->is_first)
		txn->now = census->watch->entry.since;
}

/* The kernel differs from the transaction's object. Is it to be believed in this pass? */
static inline bool wc_census_believes(struct wc_census *census, const struct wc_hold_txn *txn)
{
	if (census->is_final || jiffies - txn->shard->touched > WC_IN_FLIGHT)
		return true;
	census->disputed = true;
	return false;
}

static inline bool wc_census_has_agreed(const struct wc_census *census,
					const struct wc_claim *claim)
{
	return claim->census == census->watch->census;
}

static inline void wc_census_agree(const struct wc_census *census, struct wc_claim *claim)
{
	claim->census = census->watch->census;
}

static inline void wc_census_label(struct wc_hold_txn *txn, const struct wc_label *label)
{
	txn->record->label = *label;
	txn->record->is_labelled = true;
}

#endif
