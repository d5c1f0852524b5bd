/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A watch's hash tables of holds and objects. Each bucket belongs to a shard, whose lock
 * guards the bucket and all that is in it. Everything about one object is in one shard.
 */
#ifndef WC_WATCH_HOLD_TABLE_H
#define WC_WATCH_HOLD_TABLE_H

#include "hold.h"
#include "pool.h"

struct wc_shard {
	struct wc_lock lock;
	struct wc_free_list free_holds;
	u64 last_id;
	s64 sums[WC_MAX_POOLS];		/* of a keyed watch's values */

	/* Only for a watch that has objects. Times are in jiffies. */
	struct wc_hold **requests;	/* its own buckets, in a watch of limits */
	unsigned long touched;		/* when a hook last came */
	struct wc_free_list free_objects;
	unsigned long actor;		/* the task or interrupt that it came from */
	unsigned long touched_by_other;	/* when a hook last came from any other */
} ____cacheline_aligned;

struct wc_hold_table {
	union {
		struct wc_hold **buckets;	/* in a keyed watch */
		struct wc_object **objects;	/* in any other */
	};
	struct wc_hold **requests;		/* the buckets of all shards, or NULL */
	struct wc_shard *shards;
	unsigned int shift, request_shift, nr_shards;
	struct wc_pool hold_pool, object_pool;
};

static __always_inline unsigned int wc_hold_table_bucket(const struct wc_hold_table *table,
							 u64 object)
{
	return object * GOLDEN_RATIO_64 >> table->shift;
}

static __always_inline struct wc_shard *wc_hold_table_shard(const struct wc_hold_table *table,
							    unsigned int bucket)
{
	return &table->shards[bucket & (table->nr_shards - 1)];
}

static inline unsigned int wc_hold_table_buckets(const struct wc_hold_table *table)
{
	return 1U << (64 - table->shift);
}

/* These two add up all the shards without locking them. Any context. */
s64 wc_hold_table_sum(const struct wc_hold_table *table, unsigned int pool);
void wc_hold_table_usage(const struct wc_hold_table *table, struct wc_usage *usage);

/**
 * wc_hold_table_init() - Allocate a table of holds
 * @table: a zeroed table, which needs wc_hold_table_cleanup() even after a failure
 * @size: how many holds it must have room for
 * @hold_size: the size of each, if that is more than the table needs; or 0
 * @has_objects: it keeps a record of each object, and its holds are claims
 * @has_requests: those claims are also found by their handles
 *
 * Context: Sleeps.
 * Return: 0 or -ENOMEM.
 */
int wc_hold_table_init(struct wc_hold_table *table, unsigned int size, size_t hold_size,
		       bool has_objects, bool has_requests);
void wc_hold_table_cleanup(struct wc_hold_table *table);

#endif
