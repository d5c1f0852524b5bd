/* SPDX-License-Identifier: GPL-2.0-only */
/* A transaction: the holds on one object of a watch, locked for a change. */
#ifndef WC_WATCH_HOLD_TXN_H
#define WC_WATCH_HOLD_TXN_H

#include "watch.h"

/* An acquire, update or release, as a hook saw it. */
struct wc_change {
	u64 object;
	u64 handle;
	s64 value;
	u32 flags;			/* WC_HOLD_* for a hold that this change creates */
	u32 pool;			/* likewise */
	struct wc_row *row;		/* the caller, which must be in the hit's key too */
	const struct wc_task *task;	/* NULL for the current task */
};

/* The holds on one object, locked. */
struct wc_hold_txn {
	struct wc_watch *watch;
	struct wc_hit *hit;
	struct wc_shard *shard;
	struct wc_hold **bucket;	/* of a keyed watch's object, or of a limit's request */
	u64 object;
	u64 now;			/* 0 until wc_txn_now() first reads the clock */
	bool quiet;			/* the hit's key has no caller, so send no event */
	u32 pool;			/* set only for a stray, whose event has no hold to say it */

	/* Only for a watch that has objects: see objects.h. */
	struct wc_object **objects;	/* the bucket of the object's record */
	struct wc_object *record;	/* NULL while the object has none */
	const void *subject;		/* for the type's label_object() */
	s64 kernel_count;		/* what the hook expects of the kernel, or 0 */
};

#define wc_txn_for_each(hold, txn) \
	for (hold = wc_txn_next(txn, *(txn)->bucket); hold; hold = wc_txn_next(txn, hold->next))

/* The first hold on the transaction's object, from @hold onwards in its bucket; or NULL. */
static __always_inline struct wc_hold *wc_txn_next(const struct wc_hold_txn *txn,
						   struct wc_hold *hold)
{
	while (hold && hold->object != txn->object)
		hold = hold->next;
	return hold;
}

static __always_inline void wc_txn_prepare(struct wc_hold_txn *txn, struct wc_watch *watch,
					   struct wc_hit *hit, u64 object)
{
	unsigned int bucket = wc_hold_table_bucket(&watch->table, object);

	txn->watch = watch;
	txn->hit = hit;
	txn->shard = wc_hold_table_shard(&watch->table, bucket);
	txn->bucket = &watch->table.buckets[bucket];
	txn->object = object;
	txn->now = 0;
	txn->quiet = false;
}

/**
 * wc_txn_begin() - Lock an object's holds, for a change that a hook saw
 * @txn: the transaction to begin, which wc_txn_end() ends
 * @watch: the watch
 * @hit: the current hit
 * @object: the object
 *
 * Context: In a hit.
 * Return: false, having counted the loss, if the lock cannot be had.
 */
static __always_inline bool wc_txn_begin(struct wc_hold_txn *txn, struct wc_watch *watch,
					 struct wc_hit *hit, u64 object)
{
	wc_hit_stats_add(&watch->entry.stats, WC_HITS_SEEN, 1);
	wc_txn_prepare(txn, watch, hit, object);
	if (likely(wc_lock_acquire(&txn->shard->lock)))
		return true;
	wc_hit_stats_add(&watch->entry.stats, WC_LOST_BUSY, 1);
	return false;
}

static __always_inline void wc_txn_end(struct wc_hold_txn *txn)
{
	wc_lock_release(&txn->shard->lock);
}

/**
 * wc_txn_enter() - Begin a hit and lock an object's holds, which cannot fail
 * @txn: the transaction to begin, which wc_txn_exit() ends
 * @watch: the watch
 * @object: the object
 *
 * Context: Process context, outside any hit. Does not sleep.
 */
static inline void wc_txn_enter(struct wc_hold_txn *txn, struct wc_watch *watch, u64 object)
{
	wc_txn_prepare(txn, watch, NULL, object);
	txn->hit = wc_hit_of(wc_lock_enter(&txn->shard->lock));
}

/* Like wc_txn_enter(), for all that is in @bucket. The caller sets @txn->object as it goes. */
static inline void wc_txn_enter_bucket(struct wc_hold_txn *txn, struct wc_watch *watch,
				       unsigned int bucket)
{
	*txn = (struct wc_hold_txn){
		.watch = watch,
		.shard = wc_hold_table_shard(&watch->table, bucket),
		.bucket = &watch->table.buckets[bucket],
		.objects = &watch->table.objects[bucket],
	};
	txn->hit = wc_hit_of(wc_lock_enter(&txn->shard->lock));
}

static inline void wc_txn_exit(struct wc_hold_txn *txn)
{
	wc_lock_exit(&txn->shard->lock, &txn->hit->walk.guard);
}

static __always_inline u64 wc_txn_now(struct wc_hold_txn *txn)
{
	return txn->now ?: (txn->now = wc_now());
}

/* The value that events give a hold before its acquire and after its release. */
static __always_inline s64 wc_txn_nothing(const struct wc_hold_txn *txn)
{
	return txn->watch->type->shape == WC_SHAPE_LIMIT ? WC_DEFAULT_VALUE : 0;
}

static __always_inline struct wc_hold *wc_txn_find(const struct wc_hold_txn *txn, u64 handle)
{
	struct wc_hold *hold;

	wc_txn_for_each(hold, txn)
		if (hold->handle == handle)
			break;
	return hold;
}

#endif
