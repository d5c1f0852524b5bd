// SPDX-License-Identifier: GPL-2.0-only
/* Holds that have a key of their own, so that a release says which one it ends. */
#include "holds.h"

static __always_inline void begin(struct wc_op *op, const struct wc_change *change, s64 old)
{
	struct wc_hold *hold = wc_op_add(op, change);

	if (unlikely(!hold))
		return;
	wc_op_take(op, hold, change);
	wc_op_set(op, hold, change->value);
	wc_op_report(op, "acquire", hold, old, change->value);
}

static __always_inline struct wc_hold *catch_up_and_find(struct wc_op *op,
							 const struct wc_change *change)
{
	if (unlikely(op->watch->type->catch_up))
		op->watch->type->catch_up(op, change);
	return wc_op_find(op, change->key);
}

void wc_holds_acquire(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change)
{
	struct wc_hold *hold;
	struct wc_op op;

	if (!wc_op_begin(&op, watch, hit, change->object))
		return;
	hold = catch_up_and_find(&op, change);
	if (unlikely(hold)) {
		wc_books_add(&watch->entry.books, WC_BOOK_REPLACED, !!hold->row);
		wc_op_drop(&op, hold);
	}
	begin(&op, change, wc_op_nothing(&op));
	wc_op_end(&op);
}

void wc_holds_update(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change)
{
	struct wc_hold *hold;
	struct wc_op op;
	s64 old;

	if (!wc_op_begin(&op, watch, hit, change->object))
		return;
	hold = catch_up_and_find(&op, change);
	old = hold ? hold->value : wc_op_nothing(&op);
	if (!hold)
		begin(&op, change, old);
	else if (old == change->value)
		wc_op_unchanged(&op, hold, change);
	else
		wc_op_hand_over(&op, hold, change, change->value);
	wc_op_end(&op);
}

void wc_holds_release(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change,
		      enum wc_release how)
{
	bool sends = trace_hold_enabled(), is_stray;
	struct wc_hold *hold;
	struct wc_op op;

	/* Most releases need no walk at all. */
	if (unlikely(sends) && how == WC_RELEASE_BY_CALLER)
		change->row = wc_watch_caller(watch, hit);
	if (!wc_op_begin(&op, watch, hit, change->object))
		return;
	hold = wc_op_find(&op, change->key);
	/* Behind a filter, most releases are of what was left out on purpose. */
	is_stray = (!hold || !hold->row) && how == WC_RELEASE_BY_CALLER && !watch->entry.filter.active;
	if (likely(hold)) {
		op.quiet = !sends;
		if (unlikely(sends) && how == WC_RELEASE_IF_HELD)
			wc_watch_recall(watch, hit, hold->row);
		wc_op_drop(&op, hold);
	}
	if (unlikely(sends) && is_stray)
		wc_op_stray(&op, change);
	wc_op_end(&op);
	if (is_stray && !sends)
		atomic64_inc(&wc_watch_caller(watch, hit)->stats[WC_STAT_STRAY]);
}

void wc_holds_section(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		      unsigned int keep)
{
	struct wc_hold *hold, *shortest = NULL;
	unsigned int count = 0;
	struct wc_op op;

	if (!wc_op_begin(&op, watch, hit, change->object))
		return;
	wc_op_count_time(&op, change->row, change->value);
	begin(&op, change, 0);
	wc_op_for_each(hold, &op) {
		count++;
		if (!shortest || hold->value < shortest->value)
			shortest = hold;
	}
	if (count > keep)
		wc_op_drop(&op, shortest);
	wc_op_end(&op);
}
