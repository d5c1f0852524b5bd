/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The records of objects, and the claims on them. A record is made for an object's first
 * claim, and freed with its last.
 */
#ifndef WC_WATCH_OBJECTS_H
#define WC_WATCH_OBJECTS_H

#include <linux/jiffies.h>

#include "hold_steps.h"

/*
 * A hook runs a little before or after the kernel acts, and the caller can be preempted in
 * between. For this long after a hook, the kernel may rightly disagree with the table.
 */
#define WC_IN_FLIGHT HZ

/* Names an object to the functions below. */
struct wc_object_ref {
	u64 key;
	u64 home;		/* picks the shard: objects that affect each other share it */
	const void *subject;	/* for the type's label_object(), or NULL outside a hook */
};

static __always_inline struct wc_object *wc_object_find(const struct wc_hold_txn *txn, u64 key)
{
	struct wc_object *object = *txn->objects;

	while (object && object->key != key)
		object = object->next;
	return object;
}

static __always_inline void wc_object_select(struct wc_hold_txn *txn, struct wc_object_ref ref)
{
	txn->objects = (struct wc_object **)txn->bucket;
	txn->object = ref.key;
	txn->record = wc_object_find(txn, ref.key);
	txn->subject = ref.subject;
	txn->kernel_count = 0;
	txn->quiet = !trace_hold_enabled();
}

/**
 * wc_object_begin() - Lock an object and find its record, for a call that a hook saw
 * @txn: the transaction to begin, which wc_object_end() ends
 * @watch: the watch
 * @hit: the current hit
 * @ref: the object
 *
 * Context: In a hit.
 * Return: false, having counted the loss, if the lock cannot be had.
 */
static __always_inline bool wc_object_begin(struct wc_hold_txn *txn, struct wc_watch *watch,
					    struct wc_hit *hit, struct wc_object_ref ref)
{
	if (!wc_txn_begin(txn, watch, hit, ref.home))
		return false;
	wc_object_select(txn, ref);
	return true;
}

/* Frees the transaction's record. */
static __always_inline void wc_object_free(struct wc_hold_txn *txn)
{
	struct wc_object **link = txn->objects, *object = txn->record;

	while (*link != object)
		link = &(*link)->next;
	WRITE_ONCE(*link, object->next);
	if (object->limit.opposite)
		object->limit.opposite->limit.opposite = NULL;
	wc_pool_give(&txn->watch->table.object_pool, &txn->shard->free_objects, object);
	txn->record = NULL;
}

static __always_inline bool wc_object_is_unused(const struct wc_object *object)
{
	return hlist_empty(&object->claims) && !object->is_permanent && !object->filtered;
}

static __always_inline void wc_object_end(struct wc_hold_txn *txn)
{
	/* A census keeps the records and their labels until it has been read. */
	if (txn->record && wc_object_is_unused(txn->record) && !READ_ONCE(txn->watch->in_census))
		wc_object_free(txn);
	txn->shard->touched = jiffies;
	wc_txn_end(txn);
}

/* Makes a record for an object that has none. Returns false if the table is full. */
static __always_inline bool wc_object_add(struct wc_hold_txn *txn)
{
	struct wc_object *object = wc_pool_take(&txn->watch->table.object_pool,
						&txn->shard->free_objects);

	if (unlikely(!object)) {
		wc_hit_stats_add(&txn->watch->entry.stats, WC_LOST_FULL, 1);
		return false;
	}
	object->key = txn->object;
	INIT_HLIST_HEAD(&object->claims);
	object->is_labelled = false;
	object->is_permanent = false;
	object->mixes_processes = false;
	object->filtered = 0;
	object->limit.opposite = NULL;
	object->next = *txn->objects;
	WRITE_ONCE(*txn->objects, object);
	txn->record = object;
	return true;
}

/* Adds a claim with no value or holder to the transaction's record. NULL if the table is full. */
static __always_inline struct wc_claim *wc_claim_add(struct wc_hold_txn *txn, u64 handle)
{
	struct wc_claim *claim = (struct wc_claim *)wc_txn_new(txn, handle, 0);

	if (likely(claim)) {
		claim->census = READ_ONCE(txn->watch->census);
		hlist_add_head(&claim->node, &txn->record->claims);
	}
	return claim;
}

static __always_inline void wc_claim_free(struct wc_hold_txn *txn, struct wc_claim *claim)
{
	__hlist_del(&claim->node);
	wc_txn_free(txn, &claim->hold);
}

/* Makes @claim a found hold from now on, with no owner. */
void wc_claim_disown(struct wc_hold_txn *txn, struct wc_claim *claim);

/* Outside a hit: like wc_object_begin(), but for wc_txn_exit(). Events name no caller. */
void wc_object_enter(struct wc_hold_txn *txn, struct wc_watch *watch, struct wc_object_ref ref);

/**
 * wc_objects_for_each() - Visit each record of a watch, in a transaction on its object
 * @watch: a watch that has objects
 * @visit: may free the record. Its events name no caller.
 * @data: passed to @visit
 *
 * Context: Process context, outside any hit.
 */
void wc_objects_for_each(struct wc_watch *watch, void (*visit)(struct wc_hold_txn *txn, void *data),
			 void *data);

/* Copies @name and @instance, either of which may be NULL, and appends @ending to the name. */
void wc_label_set(struct wc_label *label, const char *name, const char *ending,
		  const char *instance);

#endif
