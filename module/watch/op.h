/* SPDX-License-Identifier: GPL-2.0-only */
/* The steps that every change to a watch's holds is made of. All of them run in a hit. */
#ifndef WC_WATCH_OP_H
#define WC_WATCH_OP_H

#include "../emit.h"
#include "watch.h"

/* What a hook saw. */
struct wc_change {
	u64 object;
	u64 key;
	s64 value;
	const char *name;		/* the object's, if the watch keeps names */
	u32 flags;			/* for a hold that this begins */
	struct wc_row *row;		/* the caller, who is in the hit's key too */
	const struct wc_task *task;	/* if it is not the current one */
};

/* The holds on one object, locked. */
struct wc_op {
	struct wc_watch *watch;
	struct wc_hit *hit;
	struct wc_shard *shard;
	struct wc_hold **bucket;
	u64 object;
	u64 now;			/* 0 until someone asks */
	bool quiet;			/* the hit's key has no caller, so send no event */
	bool has_kernel_value;		/* the hook knows what the object's value will be */
	s64 kernel_value;
};

#define wc_op_for_each(hold, op) \
	for (hold = wc_op_next(op, *(op)->bucket); hold; hold = wc_op_next(op, hold->next))

/* @hold may be dropped. */
#define wc_op_for_each_safe(hold, after, op) \
	for (hold = wc_op_next(op, *(op)->bucket); \
	     hold && ({ after = wc_op_next(op, hold->next); true; }); hold = after)

static __always_inline struct wc_hold *wc_op_next(const struct wc_op *op, struct wc_hold *hold)
{
	while (hold && hold->object != op->object)
		hold = hold->next;
	return hold;
}

/* Returns false, having counted the loss, if the lock cannot be had. */
static __always_inline bool wc_op_lock(struct wc_op *op, struct wc_watch *watch,
				       struct wc_hit *hit, u64 object)
{
	unsigned int bucket = wc_table_bucket(&watch->table, object);

	*op = (struct wc_op){
		.watch = watch,
		.hit = hit,
		.shard = wc_table_shard(&watch->table, bucket),
		.bucket = &watch->table.buckets[bucket],
		.object = object,
	};
	if (likely(wc_hit_lock(hit, &op->shard->lock)))
		return true;
	wc_books_add(&watch->entry.books, WC_LOST_BUSY, 1);
	return false;
}

/* The same, for a change that a hook saw. */
static __always_inline bool wc_op_begin(struct wc_op *op, struct wc_watch *watch,
					struct wc_hit *hit, u64 object)
{
	wc_books_add(&watch->entry.books, WC_BOOK_HITS, 1);
	return wc_op_lock(op, watch, hit, object);
}

static __always_inline void wc_op_end(struct wc_op *op)
{
	arch_spin_unlock(&op->shard->lock);
}

static __always_inline u64 wc_op_now(struct wc_op *op)
{
	return op->now ?: (op->now = wc_now());
}

/* The value of a hold that is not there. */
static __always_inline s64 wc_op_nothing(const struct wc_op *op)
{
	return op->watch->type->shape == WC_SHAPE_LIMIT ? WC_DEFAULT_VALUE : 0;
}

static __always_inline struct wc_hold *wc_op_find(const struct wc_op *op, u64 key)
{
	struct wc_hold *hold;

	wc_op_for_each(hold, op)
		if (hold->key == key)
			break;
	return hold;
}

/* A new hold, with no value and no holder; or NULL, having counted the loss. */
struct wc_hold *wc_op_add(struct wc_op *op, const struct wc_change *change);

/* Makes @change's caller the holder from now on. */
void wc_op_take(struct wc_op *op, struct wc_hold *hold, const struct wc_change *change);

/* Ends the holder's hold, and begins that of @change's caller, with @value. */
void wc_op_hand_over(struct wc_op *op, struct wc_hold *hold, const struct wc_change *change,
		     s64 value);

/* Counts a call that changed nothing. */
void wc_op_unchanged(struct wc_op *op, const struct wc_hold *hold, const struct wc_change *change);

/* Enters a hold's time in a caller's totals. */
void wc_op_count_time(struct wc_op *op, struct wc_row *row, u64 held);

static __always_inline void wc_op_set(struct wc_op *op, struct wc_hold *hold, s64 value)
{
	op->shard->sum += value - hold->value;
	hold->value = value;
}

/* Ends @hold, with an event if its acquire had one. */
void wc_op_drop(struct wc_op *op, struct wc_hold *hold);

/* The object's value, from its holds. For a limit, this also times who is winning. */
s64 wc_op_settle(struct wc_op *op);

void wc_op_send(struct wc_op *op, const char *action, const struct wc_hold *hold, s64 old, s64 new);

/* Settles the object, and sends an event if they are wanted. */
static __always_inline void wc_op_report(struct wc_op *op, const char *action,
					 const struct wc_hold *hold, s64 old, s64 new)
{
	if (trace_hold_enabled() && !op->quiet)
		wc_op_send(op, action, hold, old, new);
	else if (op->watch->type->shape == WC_SHAPE_LIMIT)
		wc_op_settle(op);
}

/* Counts a release of something that we did not see acquired. */
void wc_op_stray(struct wc_op *op, const struct wc_change *change);

#endif
