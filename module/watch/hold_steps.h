/* SPDX-License-Identifier: GPL-2.0-only */
/* The steps that every change to a watch's holds is made of. All run inside a transaction. */
#ifndef WC_WATCH_HOLD_STEPS_H
#define WC_WATCH_HOLD_STEPS_H

#include "../count/emit.h"
#include "hold_txn.h"

/* A new hold, with no value and no holder; or NULL, having counted the loss. */
struct wc_hold *wc_txn_add(struct wc_hold_txn *txn, const struct wc_change *change);

/* Makes @change's caller the holder from now on. */
void wc_txn_take(struct wc_hold_txn *txn, struct wc_hold *hold, const struct wc_change *change);

/* Ends the holder's hold, and begins that of @change's caller, with @value. */
void wc_txn_hand_over(struct wc_hold_txn *txn, struct wc_hold *hold, const struct wc_change *change,
		     s64 value);

/* Counts a call that changed nothing. */
void wc_txn_unchanged(struct wc_hold_txn *txn, const struct wc_hold *hold, const struct wc_change *change);

/* Enters a hold's time in a caller's totals. */
void wc_txn_count_time(struct wc_hold_txn *txn, struct wc_row *row, u64 held);

static __always_inline void wc_txn_set(struct wc_hold_txn *txn, struct wc_hold *hold, s64 value)
{
	txn->shard->sum += value - hold->value;
	hold->value = value;
}

/* Ends @hold, with an event if its acquire had one. */
void wc_txn_drop(struct wc_hold_txn *txn, struct wc_hold *hold);

/* The object's value, from its holds. For a limit, this also times who is winning. */
s64 wc_txn_settle(struct wc_hold_txn *txn);

void wc_txn_send(struct wc_hold_txn *txn, const char *action, const struct wc_hold *hold, s64 old, s64 new);

/* Settles the object, and sends an event if they are wanted. */
static __always_inline void wc_txn_report(struct wc_hold_txn *txn, const char *action,
					 const struct wc_hold *hold, s64 old, s64 new)
{
	if (trace_hold_enabled() && !txn->quiet)
		wc_txn_send(txn, action, hold, old, new);
	else if (txn->watch->type->shape == WC_SHAPE_LIMIT)
		wc_txn_settle(txn);
}

/* Counts a release of something that we did not see acquired. */
void wc_txn_stray(struct wc_hold_txn *txn, const struct wc_change *change);

#endif
