/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A watch's holds. All the holds on an object are in one bucket, and each bucket
 * belongs to a shard, whose lock guards it.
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
	WC_HOLD_RAISES		= BIT(0),	/* a limit on which the greatest wins */
	WC_HOLD_UNPAIRED	= BIT(1),	/* one caller's balance of gets and puts */
	WC_HOLD_OWED		= BIT(2),	/* such a balance that a put began */
	WC_HOLD_ON_POLICY	= BIT(3),	/* a frequency request on a cpufreq policy */
};

struct wc_hold {
	struct wc_hold *next;
	u64 object;
	u64 handle;		/* tells an object's holds apart */
	s64 value;
	u64 id;
	u64 since;
	u64 won_at;		/* of a limit; 0 if it is not winning */
	struct wc_row *row;	/* its caller, and their totals; NULL if it was found in place */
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
	atomic_t touched;	/* holds beyond this many have never been used */
	char *pool;
};

static __always_inline unsigned int wc_hold_table_bucket(const struct wc_hold_table *table, u64 object)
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

/* Under the shard's lock. A hold that has never been used, or NULL. */
struct wc_hold *wc_hold_table_grow(struct wc_hold_table *table);

/* Any context; these take no lock. */
s64 wc_hold_table_sum(const struct wc_hold_table *table);
void wc_hold_table_usage(const struct wc_hold_table *table, struct wc_usage *usage);

/* @busy: objects are many and short-lived, so spread them over locks. */
int wc_hold_table_init(struct wc_hold_table *table, unsigned int size, bool has_names, bool busy);
void wc_hold_table_cleanup(struct wc_hold_table *table);

#endif
