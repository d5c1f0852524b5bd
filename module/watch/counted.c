// SPDX-License-Identifier: GPL-2.0-only
/*
 * Counted holds, where a put does not say which get it undoes. While one caller
 * has made all the gets on a handle, its puts are theirs. Otherwise we keep each
 * caller's balance, until the handle's count is back at zero and all is known
 * to be released.
 */
#include "holds.h"

static bool begin(struct wc_op *op, struct wc_watch *watch, struct wc_hit *hit,
		  const struct wc_change *change)
{
	if (!wc_op_begin(op, watch, hit, change->object))
		return false;
	op->has_kernel_value = change->flags & WC_HOLD_UNPAIRED;
	op->kernel_value = change->value;
	return true;
}

static void drop_all(struct wc_op *op, u64 key)
{
	struct wc_hold *hold, *next;

	wc_op_for_each_safe(hold, next, op)
		if (hold->key == key)
			wc_op_drop(op, hold);
}

/* Adds @step, 1 or -1, to the caller's own hold. */
static void move(struct wc_op *op, const struct wc_change *change, int step, u32 flags)
{
	const char *action = step > 0 ? "get" : "put";
	struct wc_hold *hold;

	wc_op_for_each(hold, op)
		if (hold->key == change->key && hold->row == change->row)
			break;
	if (!hold) {
		hold = wc_op_add(op, change);
		if (!hold)
			return;
		hold->flags |= flags;
		wc_op_take(op, hold, change);
		if (!(hold->flags & WC_HOLD_UNPAIRED))
			action = "acquire";
	}
	if (step > 0)
		hold->gets++;
	else
		hold->puts++;
	wc_op_set(op, hold, hold->value + step);
	if (hold->row)
		wc_op_report(op, action, hold, hold->value - step, hold->value);
}

void wc_counted_get(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change)
{
	struct wc_hold *other;
	struct wc_op op;

	if (!begin(&op, watch, hit, change))
		return;
	/* The count was zero, so puts that we cannot see have undone all that we saw. */
	if (op.has_kernel_value && op.kernel_value == 1)
		drop_all(&op, change->key);
	other = wc_op_find(&op, change->key);
	move(&op, change, 1, other ? other->flags & WC_HOLD_UNPAIRED : 0);
	wc_op_end(&op);
}

/* A put that simply ends a hold needs no walk. */
static const struct wc_change *with_caller(struct wc_op *op, struct wc_change *change)
{
	if (!change->row)
		change->row = wc_watch_caller(op->watch, op->hit);
	return change;
}

static void put_paired(struct wc_op *op, struct wc_hold *hold, struct wc_change *change)
{
	bool was_seen = hold->row;

	if (hold->value == 1) {
		wc_op_drop(op, hold);
	} else {
		hold->puts++;
		wc_op_set(op, hold, hold->value - 1);
		if (was_seen)
			wc_op_report(op, "put", hold, hold->value + 1, hold->value);
	}
	if (!was_seen)
		wc_op_stray(op, with_caller(op, change));
}

void wc_counted_put(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change)
{
	struct wc_hold *hold, *only = NULL;
	unsigned int holds = 0;
	struct wc_op op;
	s64 balance = -1;

	if (!begin(&op, watch, hit, change))
		return;
	op.quiet = !trace_hold_enabled();
	if (!op.quiet)
		with_caller(&op, change);
	wc_op_for_each(hold, &op) {
		if (hold->key != change->key)
			continue;
		only = hold;
		holds++;
		balance += hold->value;
	}
	if (!holds) {
		wc_op_stray(&op, with_caller(&op, change));
	} else if (!(op.has_kernel_value ? op.kernel_value : balance) && only->row) {
		drop_all(&op, change->key);
	} else if (holds == 1 && !(only->flags & WC_HOLD_UNPAIRED)) {
		put_paired(&op, only, change);
	} else {
		wc_op_for_each(hold, &op)
			if (hold->key == change->key)
				hold->flags |= WC_HOLD_UNPAIRED;
		move(&op, with_caller(&op, change), -1, WC_HOLD_UNPAIRED | WC_HOLD_OWED);
		if (!op.has_kernel_value && !balance)
			drop_all(&op, change->key);
	}
	wc_op_end(&op);
}

void wc_counted_repeat(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		       bool renews)
{
	struct wc_hold *hold;
	struct wc_op op;

	if (!begin(&op, watch, hit, change))
		return;
	hold = wc_op_find(&op, change->key);
	if (hold && renews && hold->value == 1 && !wc_op_next(&op, hold->next))
		wc_op_hand_over(&op, hold, change, hold->value);
	else if (hold)
		wc_op_unchanged(&op, hold, change);
	wc_op_end(&op);
}

void wc_counted_adopt(struct wc_op *op, const struct wc_change *change)
{
	struct wc_hold *hold = wc_op_find(op, change->key);

	if (!hold || !hold->row)
		move(op, change, 1, 0);
}
