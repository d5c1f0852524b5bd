// SPDX-License-Identifier: GPL-2.0-only
/* Begins and ends holds, keeps their callers' totals, and tells of it. */
#include "../escape.h"
#include "op.h"
#include "tracks.h"

struct wc_hold *wc_op_add(struct wc_op *op, const struct wc_change *change)
{
	struct wc_hold_table *table = &op->watch->table;
	struct wc_shard *shard = op->shard;
	struct wc_hold *hold = shard->free;

	if (likely(hold))
		shard->free = hold->next;
	else
		hold = wc_table_grow(table);
	if (unlikely(!hold)) {
		wc_books_add(&op->watch->entry.books, WC_LOST_FULL, 1);
		return NULL;
	}
	shard->live++;
	shard->last_id += table->nr_shards;
	hold->id = shard->last_id;
	hold->object = change->object;
	hold->key = change->key;
	hold->flags = change->flags;
	hold->value = 0;
	hold->won_at = 0;
	hold->gets = 0;
	hold->puts = 0;
	if (change->name)
		strscpy(hold->name, change->name, WC_OBJECT_NAME_SIZE);
	hold->next = *op->bucket;
	WRITE_ONCE(*op->bucket, hold);
	return hold;
}

void wc_op_take(struct wc_op *op, struct wc_hold *hold, const struct wc_change *change)
{
	hold->row = change->row;
	hold->since = change->row ? wc_op_now(op) : op->watch->entry.since;
	if (unlikely(change->task)) {
		hold->task = *change->task;
	} else {
		hold->task.pid = current->pid;
		memcpy(hold->task.comm, current->comm, TASK_COMM_LEN);
	}
	if (likely(wc_hold_has_totals(hold)))
		local64_inc(&op->hit->counters[hold->row->slot].count);
}

static void stop_winning(struct wc_op *op, struct wc_hold *hold)
{
	if (hold->row)
		atomic64_add(wc_elapsed(hold->won_at, wc_op_now(op)),
			     &hold->row->stats[WC_STAT_WINNING]);
	hold->won_at = 0;
}

void wc_op_count_time(struct wc_op *op, struct wc_row *row, u64 held)
{
	local64_add(held, &op->hit->counters[row->slot].sum);
	wc_row_stretch(row, WC_STAT_MAX, held);
}

static __always_inline void give_up(struct wc_op *op, struct wc_hold *hold)
{
	if (unlikely(hold->won_at))
		stop_winning(op, hold);
	if (likely(wc_hold_has_totals(hold) && op->watch->type->shape != WC_SHAPE_LONGEST))
		wc_op_count_time(op, hold->row, wc_elapsed(hold->since, wc_op_now(op)));
}

void wc_op_hand_over(struct wc_op *op, struct wc_hold *hold, const struct wc_change *change,
		     s64 value)
{
	const char *action = hold->row ? "update" : "acquire";
	s64 old = hold->value;

	give_up(op, hold);
	wc_op_take(op, hold, change);
	wc_op_set(op, hold, value);
	wc_op_report(op, action, hold, old, value);
}

void wc_op_unchanged(struct wc_op *op, const struct wc_hold *hold, const struct wc_change *change)
{
	atomic64_inc(&change->row->stats[WC_STAT_UNCHANGED]);
	wc_op_report(op, "same", hold, hold->value, hold->value);
}

void wc_op_drop(struct wc_op *op, struct wc_hold *hold)
{
	struct wc_hold **link = op->bucket;
	s64 old = hold->value;

	give_up(op, hold);
	wc_op_set(op, hold, 0);
	while (*link != hold)
		link = &(*link)->next;
	WRITE_ONCE(*link, hold->next);
	if (likely(hold->row))
		wc_op_report(op, "release", hold, old, wc_op_nothing(op));
	else
		wc_op_settle(op);
	hold->next = op->shard->free;
	op->shard->free = hold;
	op->shard->live--;
}

static s64 settle_limit(struct wc_op *op)
{
	s64 best = WC_DEFAULT_VALUE;
	struct wc_hold *hold;

	wc_op_for_each(hold, op) {
		if (hold->value == WC_DEFAULT_VALUE)
			continue;
		if (best == WC_DEFAULT_VALUE ||
		    (hold->flags & WC_HOLD_RAISES ? hold->value > best : hold->value < best))
			best = hold->value;
	}
	wc_op_for_each(hold, op) {
		bool wins = hold->value == best && best != WC_DEFAULT_VALUE;

		if (wins && !hold->won_at)
			hold->won_at = wc_op_now(op);
		else if (!wins && hold->won_at)
			stop_winning(op, hold);
	}
	if (trace_limit_value_enabled() || trace_limit_holder_enabled())
		wc_tracks_draw(op, best);
	return best;
}

s64 wc_op_settle(struct wc_op *op)
{
	enum wc_shape shape = op->watch->type->shape;
	struct wc_hold *hold;
	s64 value = 0;

	if (shape == WC_SHAPE_LIMIT)
		return settle_limit(op);
	if (shape == WC_SHAPE_POOLED)
		return wc_table_sum(&op->watch->table);
	if (op->has_kernel_value)
		return op->kernel_value;
	wc_op_for_each(hold, op)
		value = shape == WC_SHAPE_LONGEST ? max(value, hold->value) : value + hold->value;
	return value;
}

static void send(struct wc_op *op, const char *action, u64 id, const char *name, s64 old, s64 new)
{
	struct wc_watch *watch = op->watch;
	char escaped[2 * WC_OBJECT_NAME_SIZE];
	struct wc_event_hold event = {
		.watch = { watch->entry.spec->name, watch->name_len },
		.object.text = escaped,
		.action = { action, strlen(action) },
		.id = id,
		.old_value = old,
		.new_value = new,
		.effective = wc_op_settle(op),
	};

	event.object.len = wc_escape(escaped, sizeof(escaped), name, WC_OBJECT_NAME_SIZE - 1,
				     WC_ESCAPE_FIELD);
	wc_emit_hold(op->hit, &watch->entry.books, &event);
}

void wc_op_send(struct wc_op *op, const char *action, const struct wc_hold *hold, s64 old, s64 new)
{
	char name[WC_OBJECT_NAME_SIZE];

	send(op, action, hold->row ? hold->id : 0, wc_watch_object_name(op->watch, hold, name),
	     old, new);
}

static noinline void send_stray(struct wc_op *op, const struct wc_change *change)
{
	const struct wc_hold object = { .object = change->object };
	char name[WC_OBJECT_NAME_SIZE];

	send(op, "stray", 0, change->name ?: wc_watch_object_name(op->watch, &object, name),
	     wc_op_nothing(op), wc_op_nothing(op));
}

void wc_op_stray(struct wc_op *op, const struct wc_change *change)
{
	atomic64_inc(&change->row->stats[WC_STAT_STRAY]);
	if (trace_hold_enabled())
		send_stray(op, change);
}
