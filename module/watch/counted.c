// SPDX-License-Identifier: GPL-2.0-only
/*
 * Counted holds, where a put does not say which get it undoes. As long as one
 * caller has made all the gets on a handle, every put is paired with that caller's
 * gets. Otherwise each caller has an unpaired balance of gets and puts, until the
 * handle's count is back at zero and all of them are known to be released.
 */
#include "holds.h"

static bool begin(struct wc_hold_txn *txn, struct wc_watch *watch, struct wc_hit *hit,
		  const struct wc_change *change)
{
	if (!wc_txn_begin(txn, watch, hit, change->object))
		return false;
	txn->has_kernel_value = change->flags & WC_HOLD_UNPAIRED;
	txn->kernel_value = change->value;
	return true;
}

static void drop_all(struct wc_hold_txn *txn, u64 handle)
{
	struct wc_hold *hold, *next;

	wc_txn_for_each_safe(hold, next, txn)
		if (hold->handle == handle)
			wc_txn_drop(txn, hold);
}

/* Adds @step, 1 or -1, to the hold of @change's caller, creating it with @flags if need be. */
static void move(struct wc_hold_txn *txn, const struct wc_change *change, int step, u32 flags)
{
	const char *action = step > 0 ? "get" : "put";
	struct wc_hold *hold;

	wc_txn_for_each(hold, txn)
		if (hold->handle == change->handle && hold->row == change->row)
			break;
	if (!hold) {
		hold = wc_txn_add(txn, change);
		if (!hold)
			return;
		hold->flags |= flags;
		wc_txn_take(txn, hold, change);
		if (!(hold->flags & WC_HOLD_UNPAIRED))
			action = "acquire";
	}
	if (step > 0)
		hold->gets++;
	else
		hold->puts++;
	wc_txn_set(txn, hold, hold->value + step);
	if (hold->row)
		wc_txn_report(txn, action, hold, hold->value - step, hold->value);
}

void wc_counted_get(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change)
{
	struct wc_hold *other;
	struct wc_hold_txn txn;

	if (!begin(&txn, watch, hit, change))
		return;
	/* The count was zero before this get, so puts that no hook saw have ended every hold. */
	if (txn.has_kernel_value && txn.kernel_value == 1)
		drop_all(&txn, change->handle);
	other = wc_txn_find(&txn, change->handle);
	move(&txn, change, 1, other ? other->flags & WC_HOLD_UNPAIRED : 0);
	wc_txn_end(&txn);
}

/* Finds the caller on demand, as a put that simply ends a hold needs no stack walk. */
static const struct wc_change *with_caller(struct wc_hold_txn *txn, struct wc_change *change)
{
	if (!change->row)
		change->row = wc_watch_caller(txn->watch, txn->hit);
	return change;
}

static void put_paired(struct wc_hold_txn *txn, struct wc_hold *hold, struct wc_change *change)
{
	bool was_seen = hold->row;

	if (hold->value == 1) {
		wc_txn_drop(txn, hold);
	} else {
		hold->puts++;
		wc_txn_set(txn, hold, hold->value - 1);
		if (was_seen)
			wc_txn_report(txn, "put", hold, hold->value + 1, hold->value);
	}
	if (!was_seen)
		wc_txn_stray(txn, with_caller(txn, change));
}

void wc_counted_put(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change)
{
	struct wc_hold *hold, *only = NULL;
	unsigned int holds = 0;
	struct wc_hold_txn txn;
	s64 balance = -1;

	if (!begin(&txn, watch, hit, change))
		return;
	txn.quiet = !trace_hold_enabled();
	if (!txn.quiet)
		with_caller(&txn, change);
	wc_txn_for_each(hold, &txn) {
		if (hold->handle != change->handle)
			continue;
		only = hold;
		holds++;
		balance += hold->value;
	}
	if (!holds) {
		wc_txn_stray(&txn, with_caller(&txn, change));
	} else if (!(txn.has_kernel_value ? txn.kernel_value : balance) && only->row) {
		drop_all(&txn, change->handle);
	} else if (holds == 1 && !(only->flags & WC_HOLD_UNPAIRED)) {
		put_paired(&txn, only, change);
	} else {
		wc_txn_for_each(hold, &txn)
			if (hold->handle == change->handle)
				hold->flags |= WC_HOLD_UNPAIRED;
		move(&txn, with_caller(&txn, change), -1, WC_HOLD_UNPAIRED | WC_HOLD_OWED);
		if (!txn.has_kernel_value && !balance)
			drop_all(&txn, change->handle);
	}
	wc_txn_end(&txn);
}

void wc_counted_repeat(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		       bool renews)
{
	struct wc_hold *hold;
	struct wc_hold_txn txn;

	if (!begin(&txn, watch, hit, change))
		return;
	hold = wc_txn_find(&txn, change->handle);
	if (hold && renews && hold->value == 1 && !wc_txn_next(&txn, hold->next))
		wc_txn_hand_over(&txn, hold, change, hold->value);
	else if (hold)
		wc_txn_unchanged(&txn, hold, change);
	wc_txn_end(&txn);
}

void wc_counted_adopt(struct wc_hold_txn *txn, const struct wc_change *change)
{
	struct wc_hold *hold = wc_txn_find(txn, change->handle);

	if (!hold || !hold->row)
		move(txn, change, 1, 0);
}
