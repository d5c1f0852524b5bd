/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A watch's holds. All the holds on an object are in one hash bucket. Each bucket
 * belongs to a shard, and the shard's lock guards the bucket and its holds.
 */
#ifndef WC_WATCH_HOLD_TABLE_H
#define WC_WATCH_HOLD_TABLE_H

#include "../base/lock.h"
#include "../count/counts.h"

#define WC_OBJECT_NAME_SIZE 96

struct wc_task {
	pid_t pid;
	char comm[TASK_COMM_LEN];
};

enum {
	WC_HOLD_RAISES		= BIT(0),	/* on a limit where the greatest value wins */
	WC_HOLD_UNPAIRED	= BIT(1),	/* one caller's balance of gets and puts */
	WC_HOLD_OWED		= BIT(2),	/* an unpaired balance that began with a put */
	WC_HOLD_ON_POLICY	= BIT(3),	/* a frequency request on a cpufreq policy */
};

struct wc_hold {
	struct wc_hold *next;
	u64 object;
	u64 handle;		/* tells apart the holds on one object */
	s64 value;
	u64 id;
	u64 since;		/* when the current holder took it */
	u64 won_at;		/* when it began to win its limit; 0 if it is not winning */
	struct wc_row *row;	/* the caller and its totals; NULL if no hook saw the acquire */
	u32 gets, puts;
	struct wc_task task;
	u32 flags;
	char name[];		/* the object's, if the watch keeps names */
};

static __always_inline bool wc_hold_has_totals(const struct wc_hold *hold)
{
	return hold->row && !(hold->flags & WC_HOLD_OWED);
}

struct wc_shard {
	struct wc_lock lock;
	unsigned int live;
	struct wc_hold *free;
	u64 last_id;
	s64 sum;		/* of its holds' values */
} ____cacheline_aligned;

struct wc_hold_table {
	struct wc_hold **buckets;
	struct wc_shard *shards;
	unsigned int shift, nr_shards;
	unsigned int hold_size, size;
	atomic_t touched;	/* how many holds of the pool have ever been handed out */
	char *pool;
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

/* Takes a never-used hold from the pool, or returns NULL if none is left. Any context. */
struct wc_hold *wc_hold_table_grow(struct wc_hold_table *table);

/* These two add up all the shards without locking them. Any context. */
s64 wc_hold_table_sum(const struct wc_hold_table *table);
void wc_hold_table_usage(const struct wc_hold_table *table, struct wc_usage *usage);

/**
 * wc_hold_table_init() - Allocate a table of holds
 * @table: a zeroed table, which needs wc_hold_table_cleanup() even after a failure
 * @size: how many holds it must have room for
 * @has_names: each hold stores its object's name
 * @busy: objects are many and short-lived, so spread them over several shards
 *
 * Context: Sleeps.
 * Return: 0 or -ENOMEM.
 */
int wc_hold_table_init(struct wc_hold_table *table, unsigned int size, bool has_names, bool busy);
void wc_hold_table_cleanup(struct wc_hold_table *table);

#endif
