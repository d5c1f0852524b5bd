/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The table of counts. A key is kept once, in a row that all CPUs share, and
 * each CPU has a counter of its own for each row.
 */
#ifndef WC_COUNT_COUNTS_H
#define WC_COUNT_COUNTS_H

#include <asm/local64.h>

#include "hit.h"

/* Figures that seldom change, and so are shared. A row is a probe's or a watch's. */
enum {
	WC_STAT_MAX,		/* of the values; of a watch, the longest hold */
	WC_STAT_MIN,
	WC_STAT_WINNING = WC_STAT_MIN,
	WC_STAT_UNCHANGED,
	WC_STAT_STRAY,
	WC_NR_STATS,
};

struct wc_row {
	struct wc_row *next;
	u32 slot;		/* of its counter */
	u32 pairs;		/* of words, in the key that follows it */
	atomic64_t stats[WC_NR_STATS];
};

struct wc_counter {
	local64_t count;
	local64_t sum;
};

/* The rows of one probe since it was last cleared, or of one watch. */
struct wc_tally {
	u32 id;
	u32 first_pair;		/* of struct wc_key that its keys use */
	bool has_range;		/* its rows keep a least and a greatest value */
	bool is_watch;
	int block;		/* that it is filling, or -1; under the table's lock */
	unsigned int nr_blocks;	/* under the table's lock */
	atomic_t nr_names;	/* that it has taken from the reserve of symbols */
	void *owner;
	struct list_head node;	/* once retired */
	struct wc_row overflow;	/* for hits whose key cannot be kept */
};

static __always_inline const struct wc_key_pair *wc_row_pairs(const struct wc_row *row)
{
	return (const struct wc_key_pair *)(row + 1);
}

static __always_inline struct wc_row **wc_counts_bucket(const struct wc_row_table *table,
							const struct wc_key_pair *key,
							const struct wc_key_pair *end)
{
	const u64 multiplier = table->multiplier;
	u64 hash = key->low * multiplier + key->high;

	while (++key != end)
		hash = (hash * multiplier + key->low) * multiplier + key->high;
	return &table->buckets[hash * multiplier >> table->shift];
}

static __always_inline bool wc_row_is(const struct wc_row *row, const struct wc_key_pair *key,
				      const struct wc_key_pair *end)
{
	const struct wc_key_pair *kept = wc_row_pairs(row);

	if (unlikely(row->pairs != end - key))
		return false;
	do {
		const struct wc_key_pair a = *kept++, b = *key++;

		if (unlikely(!wc_both(a.low == b.low, a.high == b.high)))
			return false;
	} while (key != end);
	return true;
}

struct wc_row *wc_counts_insert(struct wc_hit *hit, struct wc_tally *tally,
				const struct wc_key_pair *key, const struct wc_key_pair *end);

/* In a hit. The row for the hit's key, which begins at pair @first and has @depth frames. */
static __always_inline struct wc_row *wc_counts_row(struct wc_hit *hit, struct wc_tally *tally,
						    unsigned int first, unsigned long depth)
{
	const struct wc_key_pair *pairs = (const void *)&hit->key, *key = pairs + first;
	const struct wc_key_pair *end = pairs + WC_KEY_PAIR(frames) + DIV_ROUND_UP(depth, 4);
	struct wc_row *row;

	hit->key.tally = tally->id;
	for (row = READ_ONCE(*wc_counts_bucket(&hit->rows, key, end)); likely(row);
	     row = READ_ONCE(row->next))
		if (likely(wc_row_is(row, key, end)))
			return row;
	return wc_counts_insert(hit, tally, key, end);
}

/* In a hit. Moves a row's greatest, or least, to @value if that lies beyond it. */
static __always_inline void wc_row_stretch(struct wc_row *row, unsigned int stat, s64 value)
{
	s64 old = atomic64_read(&row->stats[stat]);

	while (unlikely(stat == WC_STAT_MAX ? value > old : value < old) &&
	       !atomic64_try_cmpxchg(&row->stats[stat], &old, value))
		;
}

/* In a hit or under wc_mutex. The key of an overflow row is all zeroes. */
void wc_row_key(const struct wc_row *row, const struct wc_tally *tally, struct wc_key *key);

/* The rest are called under wc_mutex. */

void wc_row_read(const struct wc_row *row, u64 *count, s64 *sum);

/* The first row at or after *@slot, with its slot and tally, or NULL. */
struct wc_row *wc_counts_next(unsigned int *slot, struct wc_tally **tally);
unsigned int wc_counts_slots(void);

/* The hits counted in all of a tally's rows. */
u64 wc_tally_count(const struct wc_tally *tally);

struct wc_tally *wc_tally_new(void *owner, unsigned int first_pair, bool has_range, bool is_watch);

/* Once no hit can reach @tally. The next wc_counts_settle(), which sleeps, frees it. */
void wc_tally_retire(struct wc_tally *tally);
void wc_counts_settle(void);

void wc_counts_usage(struct wc_usage *usage);
int wc_counts_init(unsigned int keys);
void wc_counts_cleanup(void);

#endif
