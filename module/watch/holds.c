// SPDX-License-Identifier: GPL-2.0-only
/* Holds that have a handle of their own, so that a release says which one it ends. */
#include "holds.h"

static __always_inline void acquire(struct wc_watch *watch, struct wc_hit *hit,
				    const struct wc_change *change, bool may_repeat)
{
	struct wc_hold_txn txn;

	if (!wc_txn_begin(&txn, watch, hit, change->object))
		return;
	wc_txn_acquire(&txn, wc_txn_find(&txn, change->handle), change, may_repeat);
	wc_txn_end(&txn);
}

void wc_holds_acquire(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change)
{
	acquire(watch, hit, change, false);
}

void wc_holds_acquire_once(struct wc_watch *watch, struct wc_hit *hit,
			   const struct wc_change *change)
{
	acquire(watch, hit, change, true);
}

/* @is_stray is NULL if a release with no hold is always a stray. */
static __always_inline void release(struct wc_watch *watch, struct wc_hit *hit,
				    struct wc_change *change, enum wc_release how,
				    bool (*is_stray)(const struct wc_hit *hit))
{
	bool sends = trace_hold_enabled(), is_unmatched;
	struct wc_hold *hold;
	struct wc_hold_txn txn;
	struct wc_row *row;

	/* Only the event and a stray need the caller, so most releases need no stack walk. */
	if (unlikely(sends) && how == WC_RELEASE_BY_CALLER)
		change->row = wc_watch_caller(watch, hit);
	if (!wc_txn_begin(&txn, watch, hit, change->object))
		return;
	hold = wc_txn_find(&txn, change->handle);
	/* With a filter, a release with no hold usually matches an acquire that was filtered. */
	is_unmatched = !hold && how == WC_RELEASE_BY_CALLER && !watch->entry.filter.active;
	if (likely(hold)) {
		txn.quiet = !sends;
		if (unlikely(sends) && how == WC_RELEASE_IF_HELD)
			wc_watch_recall(watch, hit, hold->row);
		wc_txn_drop(&txn, hold);
	}
	if (unlikely(sends) && is_unmatched && (!is_stray || is_stray(hit))) {
		txn.pool = change->pool;
		wc_txn_stray(&txn, change->row);
	}
	wc_txn_end(&txn);
	if (!is_unmatched || sends)
		return;
	row = wc_watch_caller(watch, hit);
	if (!is_stray || is_stray(hit))
		atomic64_inc(&row->stats[WC_STAT_STRAY]);
}

void wc_holds_release(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change,
		      enum wc_release how)
{
	release(watch, hit, change, how, NULL);
}

void wc_holds_release_vetted(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change,
			     bool (*is_stray)(const struct wc_hit *hit))
{
	release(watch, hit, change, WC_RELEASE_BY_CALLER, is_stray);
}

s64 wc_holds_value(struct wc_watch *watch, struct wc_hit *hit, u64 object, u64 handle)
{
	const struct wc_hold *hold;
	struct wc_hold_txn txn;
	s64 value;

	if (!wc_txn_begin(&txn, watch, hit, object))
		return 0;
	hold = wc_txn_find(&txn, handle);
	value = hold ? hold->value : 0;
	wc_txn_end(&txn);
	return value;
}

void wc_holds_section(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		      unsigned int keep)
{
	struct wc_hold *hold, *shortest = NULL;
	unsigned int count = 0;
	struct wc_hold_txn txn;

	if (!wc_txn_begin(&txn, watch, hit, change->object))
		return;
	wc_txn_count_time(&txn, change->row, change->value);
	wc_txn_acquire(&txn, NULL, change, false);
	wc_txn_for_each(hold, &txn) {
		count++;
		if (!shortest || hold->value < shortest->value)
			shortest = hold;
	}
	if (count > keep)
		wc_txn_drop(&txn, shortest);
	wc_txn_end(&txn);
}

void wc_holds_visit(struct wc_watch *watch, unsigned int bucket, wc_hold_visitor visit, void *data)
{
	struct wc_hold *hold, *next;
	struct wc_hold_txn txn;

	if (!READ_ONCE(watch->table.buckets[bucket]))
		return;
	wc_txn_enter_bucket(&txn, watch, bucket);
	for (hold = *txn.bucket; hold; hold = next) {
		next = hold->next;
		txn.object = hold->object;
		visit(&txn, hold, data);
	}
	wc_txn_exit(&txn);
}
