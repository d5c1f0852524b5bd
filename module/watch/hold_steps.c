// SPDX-License-Identifier: GPL-2.0-only
/* Begins and ends holds, keeps their callers' totals, and emits the hold events. */
#include "../base/escape.h"
#include "hold_steps.h"
#include "tracks.h"

struct wc_hold *wc_txn_add(struct wc_hold_txn *txn, const struct wc_change *change)
{
	struct wc_hold_table *table = &txn->watch->table;
	struct wc_shard *shard = txn->shard;
	struct wc_hold *hold = shard->free;

	wc_lock_assert_held(&txn->shard->lock);
	if (likely(hold))
		shard->free = hold->next;
	else
		hold = wc_hold_table_grow(table);
	if (unlikely(!hold)) {
		wc_hit_stats_add(&txn->watch->entry.stats, WC_LOST_FULL, 1);
		return NULL;
	}
	shard->live++;
	shard->last_id += table->nr_shards;
	hold->id = shard->last_id;
	hold->object = change->object;
	hold->handle = change->handle;
	hold->flags = change->flags;
	hold->value = 0;
	hold->won_at = 0;
	hold->gets = 0;
	hold->puts = 0;
	if (change->name)
		strscpy(hold->name, change->name, WC_OBJECT_NAME_SIZE);
	hold->next = *txn->bucket;
	WRITE_ONCE(*txn->bucket, hold);
	return hold;
}

void wc_txn_take(struct wc_hold_txn *txn, struct wc_hold *hold, const struct wc_change *change)
{
	wc_lock_assert_held(&txn->shard->lock);
	hold->row = change->row;
	hold->since = change->row ? wc_txn_now(txn) : txn->watch->entry.since;
	if (unlikely(change->task)) {
		hold->task = *change->task;
	} else {
		hold->task.pid = current->pid;
		memcpy(hold->task.comm, current->comm, TASK_COMM_LEN);
	}
	if (likely(wc_hold_has_totals(hold)))
		local64_inc(&txn->hit->counters[hold->row->slot].count);
}

static void stop_winning(struct wc_hold_txn *txn, struct wc_hold *hold)
{
	if (hold->row)
		atomic64_add(wc_elapsed(hold->won_at, wc_txn_now(txn)),
			     &hold->row->stats[WC_STAT_WINNING]);
	hold->won_at = 0;
}

void wc_txn_count_time(struct wc_hold_txn *txn, struct wc_row *row, u64 held)
{
	wc_lock_assert_held(&txn->shard->lock);
	local64_add(held, &txn->hit->counters[row->slot].sum);
	wc_row_stretch(row, WC_STAT_MAX, held);
}

static __always_inline void give_up(struct wc_hold_txn *txn, struct wc_hold *hold)
{
	if (unlikely(hold->won_at))
		stop_winning(txn, hold);
	if (likely(wc_hold_has_totals(hold) && txn->watch->type->shape != WC_SHAPE_LONGEST))
		wc_txn_count_time(txn, hold->row, wc_elapsed(hold->since, wc_txn_now(txn)));
}

void wc_txn_hand_over(struct wc_hold_txn *txn, struct wc_hold *hold, const struct wc_change *change,
		      s64 value)
{
	const char *action = hold->row ? "update" : "acquire";
	s64 old = hold->value;

	wc_lock_assert_held(&txn->shard->lock);
	give_up(txn, hold);
	wc_txn_take(txn, hold, change);
	wc_txn_set(txn, hold, value);
	wc_txn_report(txn, action, hold, old, value);
}

void wc_txn_unchanged(struct wc_hold_txn *txn, const struct wc_hold *hold,
		      const struct wc_change *change)
{
	wc_lock_assert_held(&txn->shard->lock);
	atomic64_inc(&change->row->stats[WC_STAT_UNCHANGED]);
	wc_txn_report(txn, "same", hold, hold->value, hold->value);
}

void wc_txn_drop(struct wc_hold_txn *txn, struct wc_hold *hold)
{
	struct wc_hold **link = txn->bucket;
	s64 old = hold->value;

	wc_lock_assert_held(&txn->shard->lock);
	give_up(txn, hold);
	wc_txn_set(txn, hold, 0);
	while (*link != hold)
		link = &(*link)->next;
	WRITE_ONCE(*link, hold->next);
	if (likely(hold->row))
		wc_txn_report(txn, "release", hold, old, wc_txn_nothing(txn));
	else
		wc_txn_settle(txn);
	hold->next = txn->shard->free;
	txn->shard->free = hold;
	txn->shard->live--;
}

static s64 settle_limit(struct wc_hold_txn *txn)
{
	s64 best = wc_txn_strictest(txn);
	struct wc_hold *hold;

	wc_txn_for_each(hold, txn) {
		bool wins = hold->value == best && best != WC_DEFAULT_VALUE;

		if (wins && !hold->won_at)
			hold->won_at = wc_txn_now(txn);
		else if (!wins && hold->won_at)
			stop_winning(txn, hold);
	}
	if (trace_limit_value_enabled() || trace_limit_holder_enabled())
		wc_tracks_draw(txn, best);
	return best;
}

s64 wc_txn_settle(struct wc_hold_txn *txn)
{
	enum wc_shape shape = txn->watch->type->shape;
	struct wc_hold *hold;
	s64 value = 0;

	wc_lock_assert_held(&txn->shard->lock);
	if (shape == WC_SHAPE_LIMIT)
		return settle_limit(txn);
	if (shape == WC_SHAPE_POOLED)
		return wc_hold_table_sum(&txn->watch->table);
	if (txn->has_kernel_value)
		return txn->kernel_value;
	wc_txn_for_each(hold, txn)
		value = shape == WC_SHAPE_LONGEST ? max(value, hold->value) : value + hold->value;
	return value;
}

static void send(struct wc_hold_txn *txn, const char *action, u64 id, const char *name,
		 s64 old, s64 new)
{
	struct wc_watch *watch = txn->watch;
	char escaped[2 * WC_OBJECT_NAME_SIZE];
	struct wc_event_hold event = {
		.watch = { watch->entry.spec->name, watch->name_len },
		.object.text = escaped,
		.action = { action, strlen(action) },
		.id = id,
		.old_value = old,
		.new_value = new,
		.effective = wc_txn_settle(txn),
	};

	event.object.len = wc_escape(escaped, sizeof(escaped), name, WC_OBJECT_NAME_SIZE - 1,
				     WC_ESCAPE_FIELD);
	wc_emit_hold(txn->hit, &watch->entry.stats, &event);
}

void wc_txn_send(struct wc_hold_txn *txn, const char *action, const struct wc_hold *hold,
		 s64 old, s64 new)
{
	char name[WC_OBJECT_NAME_SIZE];

	wc_lock_assert_held(&txn->shard->lock);
	send(txn, action, hold->row ? hold->id : 0, wc_watch_object_name(txn->watch, hold, name),
	     old, new);
}

static noinline void send_stray(struct wc_hold_txn *txn, const struct wc_change *change)
{
	const struct wc_hold object = { .object = change->object };
	char name[WC_OBJECT_NAME_SIZE];

	send(txn, "stray", 0, change->name ?: wc_watch_object_name(txn->watch, &object, name),
	     wc_txn_nothing(txn), wc_txn_nothing(txn));
}

void wc_txn_stray(struct wc_hold_txn *txn, const struct wc_change *change)
{
	wc_lock_assert_held(&txn->shard->lock);
	atomic64_inc(&change->row->stats[WC_STAT_STRAY]);
	if (trace_hold_enabled())
		send_stray(txn, change);
}
