/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The steps that every change to a watch's holds is made of. "In a transaction"
 * means in a hit, with @txn's shard locked by wc_txn_begin() or wc_txn_enter().
 */
#ifndef WC_WATCH_HOLD_STEPS_H
#define WC_WATCH_HOLD_STEPS_H

#include "../count/emit.h"
#include "hold_txn.h"

/**
 * wc_txn_new() - Allocate a hold on the transaction's object, with a value of 0
 * @txn: the transaction
 * @handle: the hold's handle
 * @flags: its WC_HOLD_* flags
 *
 * Context: In a transaction.
 * Return: The hold, which is in no bucket and has no holder yet; or NULL if the table is
 * full, which is counted as a loss.
 */
static __always_inline struct wc_hold *wc_txn_new(struct wc_hold_txn *txn, u64 handle, u32 flags)
{
	struct wc_hold_table *table = &txn->watch->table;
	struct wc_shard *shard = txn->shard;
	struct wc_hold *hold = wc_pool_take(&table->hold_pool, &shard->free_holds);

	wc_lock_assert_held(&shard->lock);
	if (unlikely(!hold)) {
		wc_hit_stats_add(&txn->watch->entry.stats, WC_LOST_FULL, 1);
		return NULL;
	}
	shard->last_id += table->nr_shards;
	hold->id = shard->last_id;
	hold->object = txn->object;
	hold->handle = handle;
	hold->flags = flags;
	hold->value = 0;
	return hold;
}

static __always_inline void wc_txn_free(struct wc_hold_txn *txn, struct wc_hold *hold)
{
	wc_pool_give(&txn->watch->table.hold_pool, &txn->shard->free_holds, hold);
}

/* These put @hold into the transaction's bucket, and take it out. */
static __always_inline void wc_txn_link(struct wc_hold_txn *txn, struct wc_hold *hold)
{
	hold->next = *txn->bucket;
	WRITE_ONCE(*txn->bucket, hold);
}

static __always_inline void wc_txn_unlink(struct wc_hold_txn *txn, struct wc_hold *hold)
{
	struct wc_hold **link = txn->bucket;

	while (*link != hold)
		link = &(*link)->next;
	WRITE_ONCE(*link, hold->next);
}

/* Makes the caller in @row the holder from now on, leaving the hold's task as it is. */
static __always_inline void wc_txn_assign(struct wc_hold_txn *txn, struct wc_hold *hold,
					  struct wc_row *row)
{
	hold->row = row;
	hold->since = wc_txn_now(txn);
	local64_inc(&txn->hit->counters[row->slot].count);
}

/* Sets @task to the one that made the hooked call. An interrupt is no task's doing. */
static __always_inline void wc_txn_task(struct wc_hold_txn *txn, struct wc_task *task)
{
	if (wc_hit_in_task(txn->hit))
		wc_task_set(task, current);
	else
		wc_task_clear(task);
}

/* Adds a hold of @held nanoseconds to the totals of the caller in @row. */
static __always_inline void wc_txn_count_time(struct wc_hold_txn *txn, struct wc_row *row, u64 held)
{
	local64_add(held, &txn->hit->counters[row->slot].sum);
	wc_row_stretch(row, WC_STAT_MAX, held);
}

/* Adds the time for which @hold has had its holder to the holder's totals. */
static __always_inline void wc_txn_give_up(struct wc_hold_txn *txn, const struct wc_hold *hold)
{
	if (likely(hold->row))
		wc_txn_count_time(txn, hold->row, wc_elapsed(hold->since, wc_txn_now(txn)));
}

/* The slow path of wc_txn_report(). */
void wc_txn_send(struct wc_hold_txn *txn, const char *action, const struct wc_hold *hold,
		 s64 old, s64 new);

/**
 * wc_txn_report() - Emit a hold event, if it is enabled
 * @txn: the transaction, whose hit has the caller in its key unless @txn->quiet is set
 * @action: the event's action, such as "acquire"
 * @hold: the hold that changed, or NULL for an event about the object alone
 * @old: the hold's value before the change
 * @new: the hold's value after the change
 *
 * Context: In a transaction, once the object has its new effective value.
 */
static __always_inline void wc_txn_report(struct wc_hold_txn *txn, const char *action,
					  const struct wc_hold *hold, s64 old, s64 new)
{
	if (trace_hold_enabled() && !txn->quiet)
		wc_txn_send(txn, action, hold, old, new);
}

/* Counts and reports a call by @row that left @hold as it was. In a transaction. */
void wc_txn_unchanged(struct wc_hold_txn *txn, const struct wc_hold *hold, struct wc_row *row);

/* Counts and reports a release by @row whose acquire was not seen. In a transaction. */
void wc_txn_stray(struct wc_hold_txn *txn, struct wc_row *row);

/* What the holds on the transaction's object come to, except in a pool. In a transaction. */
s64 wc_txn_effective(const struct wc_hold_txn *txn);

/* The rest are for keyed watches, and run in a transaction. */

/* Adds a hold for @change, or returns NULL. Follow this with wc_txn_take(). */
static __always_inline struct wc_hold *wc_txn_add(struct wc_hold_txn *txn,
						  const struct wc_change *change)
{
	struct wc_hold *hold = wc_txn_new(txn, change->handle, change->flags);

	if (likely(hold)) {
		hold->pool = change->pool;
		wc_txn_link(txn, hold);
	}
	return hold;
}

/* Makes @change's caller and task the holder. */
static __always_inline void wc_txn_take(struct wc_hold_txn *txn, struct wc_hold *hold,
					const struct wc_change *change)
{
	wc_txn_assign(txn, hold, change->row);
	if (likely(!change->task)) {
		wc_txn_task(txn, &hold->task);
		return;
	}
	hold->task = *change->task;
	if (hold->flags & WC_HOLD_OLDER)
		hold->since = txn->watch->entry.since;
}

static __always_inline void wc_txn_set(struct wc_hold_txn *txn, struct wc_hold *hold, s64 value)
{
	txn->shard->sums[hold->pool] += value - hold->value;
	hold->value = value;
}

/* Ends @hold, adds its time to its caller's totals, reports the release and frees it. */
static __always_inline void wc_txn_drop(struct wc_hold_txn *txn, struct wc_hold *hold)
{
	s64 old = hold->value;

	if (likely(txn->watch->type->shape != WC_SHAPE_LONGEST))
		wc_txn_give_up(txn, hold);
	wc_txn_set(txn, hold, 0);
	wc_txn_unlink(txn, hold);
	wc_txn_report(txn, "release", hold, old, 0);
	wc_txn_free(txn, hold);
}

/* Adds the hold that @change describes, with no event. May return NULL. */
static __always_inline struct wc_hold *wc_txn_adopt(struct wc_hold_txn *txn,
						    const struct wc_change *change)
{
	struct wc_hold *hold = wc_txn_add(txn, change);

	if (likely(hold)) {
		wc_txn_take(txn, hold, change);
		wc_txn_set(txn, hold, change->value);
	}
	return hold;
}

/**
 * wc_txn_acquire() - Begin and report the hold that a change describes
 * @txn: the transaction
 * @old: the hold that has its key now, whose release was missed; or NULL
 * @change: the acquire
 * @may_repeat: if @old has the same value, it is this acquire, reported twice
 */
static __always_inline void wc_txn_acquire(struct wc_hold_txn *txn, struct wc_hold *old,
					   const struct wc_change *change, bool may_repeat)
{
	struct wc_hold *hold;

	if (unlikely(old)) {
		if (may_repeat && old->value == change->value)
			return;
		wc_hit_stats_add(&txn->watch->entry.stats, WC_HITS_REPLACED, 1);
		wc_txn_drop(txn, old);
	}
	hold = wc_txn_adopt(txn, change);
	if (likely(hold))
		wc_txn_report(txn, "acquire", hold, 0, change->value);
}

#endif
