/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The table of counts. A key is kept once, in a row that all CPUs share, and
 * each CPU has a counter of its own for each row.
 */
#ifndef WC_COUNT_COUNTS_H
#define WC_COUNT_COUNTS_H

#include <asm/local64.h>

#include "hit.h"

/*
 * A row's statistics. They seldom change, so all CPUs share them. A row belongs to either
 * a probe or a watch, so MIN and WINNING can share an index.
 */
enum {
	WC_STAT_MAX,		/* probe: the greatest value; watch: the longest hold */
	WC_STAT_MIN,		/* probe: the least value */
	WC_STAT_WINNING = WC_STAT_MIN,	/* watch: time spent as the winning hold */
	WC_STAT_UNCHANGED,	/* watch: calls that changed nothing */
	WC_STAT_STRAY,		/* watch: releases with no acquire */
	WC_NR_STATS,
};

struct wc_row {
	struct wc_row *next;
	u32 slot;		/* index of its counter in each CPU's array */
	u16 pairs;		/* length of the key that follows, in struct wc_key_pair */
	u8 first;		/* the pair of struct wc_key at which that key begins */
	u8 nr_sums;		/* struct wc_sum that follow the key */
	atomic64_t stats[WC_NR_STATS];
};

/* A probe's second or later value. All CPUs share it, as a counter has room for one sum. */
struct wc_sum {
	atomic64_t sum, min, max;
};

struct wc_counter {
	local64_t count;
	local64_t sum;
};

/* A tally: the rows of one probe since it was last cleared, or of one watch, or of causes. */
struct wc_tally {
	u32 id;
	u8 nr_values;		/* its rows keep the sum, least and greatest of so many */
	bool is_watch;
	int block;		/* the block being filled, or -1; under the pool's lock */
	unsigned int nr_blocks;	/* under the pool's lock */
	atomic_t nr_names;	/* symbols taken from the symbol table's reserve */
	void *owner;		/* the probe or watch; NULL for the rows of causes */
	struct list_head node;	/* on the list of retired tallies */
	struct wc_row overflow;	/* counts the hits whose key cannot be stored */
	struct wc_sum overflow_sums[WC_MAX_VALUES - 1];
};

static_assert(offsetof(struct wc_tally, overflow_sums) == offsetofend(struct wc_tally, overflow));

static __always_inline const struct wc_key_pair *wc_row_pairs(const struct wc_row *row)
{
	return (const struct wc_key_pair *)(row + 1);
}

static __always_inline struct wc_sum *wc_row_sums(const struct wc_row *row)
{
	return (struct wc_sum *)(wc_row_pairs(row) + row->pairs);
}

/* In a hit that was counted in @row: a number that no other row has had, and that is not 0. */
static __always_inline u64 wc_row_identity(const struct wc_row *row, const struct wc_key *key)
{
	return (u64)key->tally << 32 | row->slot;
}

/* The row's key in place. Only its members from the row's first pair to its last frame exist. */
static __always_inline const struct wc_key *wc_row_stored_key(const struct wc_row *row)
{
	return (const struct wc_key *)(wc_row_pairs(row) - row->first);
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

/**
 * wc_counts_keep_names() - Give ids to the WC_SYMBOL_UNKEPT symbols of a hit's key
 * @hit: the hit, whose walk found them
 * @tally: charged for what is taken from the symbol table's reserve
 *
 * Context: In a hit.
 * Return: false if there was no room for one of them.
 */
bool wc_counts_keep_names(struct wc_hit *hit, struct wc_tally *tally);

/* In a hit. The slow path of wc_counts_row(), for a key that was not found. */
struct wc_row *wc_counts_insert(struct wc_hit *hit, struct wc_tally *tally, unsigned int first,
				unsigned long depth);

/* Like wc_counts_row(), but returns NULL if the key has no row. */
static __always_inline struct wc_row *wc_counts_find(struct wc_hit *hit, struct wc_tally *tally,
						     unsigned int first, unsigned long depth)
{
	const struct wc_key_pair *pairs = (const void *)&hit->key, *key = pairs + first;
	const struct wc_key_pair *end = pairs + wc_key_pairs(depth);
	struct wc_row *row;

	hit->key.tally = tally->id;
	for (row = wc_read_bucket(*wc_counts_bucket(&hit->rows, key, end)); likely(row);
	     row = READ_ONCE(row->next))
		if (likely(wc_row_is(row, key, end)))
			return row;
	return NULL;
}

/**
 * wc_counts_row() - Find the row for a hit's key, adding the row if it is new
 * @hit: the hit, whose key is complete except for its tally
 * @tally: the tally to count in
 * @first: the WC_KEY_PAIR() at which the key begins
 * @depth: @hit->key.depth, passed in so that it can be a constant, and may be rounded up to
 *	   a whole pair. For a key with text, as many frames as would reach the text's end.
 *
 * Context: In a hit.
 * Return: The row; or the tally's overflow row if the key cannot be stored.
 */
static __always_inline struct wc_row *wc_counts_row(struct wc_hit *hit, struct wc_tally *tally,
						    unsigned int first, unsigned long depth)
{
	struct wc_row *row = wc_counts_find(hit, tally, first, depth);

	return likely(row) ? row : wc_counts_insert(hit, tally, first, depth);
}

/* wc_counts_row(), out of line. */
struct wc_row *wc_counts_row_slowly(struct wc_hit *hit, struct wc_tally *tally, unsigned int first,
				    unsigned long depth);

/*
 * wc_counts_row() for a @depth that is not a constant. Each of the usual lengths gets code
 * with no loops, which keeps the key in registers from the hash to the comparison.
 */
static __always_inline struct wc_row *wc_counts_row_unrolled(struct wc_hit *hit,
							     struct wc_tally *tally,
							     unsigned int first,
							     unsigned long depth)
{
	if (depth <= WC_PAIR_FRAMES)
		return depth ? wc_counts_row(hit, tally, first, WC_PAIR_FRAMES) :
			       wc_counts_row(hit, tally, first, 0);
	if (depth <= 2 * WC_PAIR_FRAMES)
		return wc_counts_row(hit, tally, first, 2 * WC_PAIR_FRAMES);
	if (depth <= 3 * WC_PAIR_FRAMES)
		return wc_counts_row(hit, tally, first, 3 * WC_PAIR_FRAMES);
	if (depth <= 4 * WC_PAIR_FRAMES)
		return wc_counts_row(hit, tally, first, 4 * WC_PAIR_FRAMES);
	return wc_counts_row_slowly(hit, tally, first, depth);
}

/* In a hit. Raises *@bound, or lowers it, to @value if @value is beyond it. */
static __always_inline void wc_stretch(atomic64_t *bound, bool raise, s64 value)
{
	s64 old = atomic64_read(bound);

	while (unlikely(raise ? value > old : value < old) &&
	       !atomic64_try_cmpxchg(bound, &old, value))
		;
}

/* In a hit. Stretches a row's WC_STAT_MAX or WC_STAT_MIN. */
static __always_inline void wc_row_stretch(struct wc_row *row, unsigned int stat, s64 value)
{
	wc_stretch(&row->stats[stat], stat == WC_STAT_MAX, value);
}

/* Under wc_mutex. Keeps the symbols of @key through the current sweep. */
void wc_key_mark(const struct wc_key *key);

/**
 * wc_row_key() - Expand a row's stored key into a struct wc_key
 * @row: the row
 * @key: the result. Members that the row does not store are zeroed, except for the
 *	 frames. An overflow row stores none.
 *
 * Context: In a hit, or under wc_mutex.
 */
void wc_row_key(const struct wc_row *row, struct wc_key *key);

/**
 * wc_row_read() - Add up a row's counters over all CPUs
 * @row: the row
 * @count: receives the count
 * @sum: receives the sum
 *
 * Context: Under wc_mutex.
 */
void wc_row_read(const struct wc_row *row, u64 *count, s64 *sum);

/**
 * wc_counts_next() - Iterate over the rows of all tallies, including overflow rows
 * @slot: the slot to search from; set to the slot of the row that is found
 * @tally: receives the row's tally
 *
 * Context: Under wc_mutex.
 * Return: The first row at or after *@slot, or NULL.
 */
struct wc_row *wc_counts_next(unsigned int *slot, struct wc_tally **tally);

/* In a hit, or under wc_mutex. The row in @slot, which must have one that is no overflow row. */
struct wc_row *wc_counts_at(unsigned int slot);

/* The number of slots: every row's slot is less than this. Any context. */
unsigned int wc_counts_slots(void);

/**
 * wc_tally_count() - Add up the hits in all of a tally's rows, including its overflow row
 * @tally: the tally
 *
 * Context: Under wc_mutex.
 * Return: The number of hits.
 */
u64 wc_tally_count(const struct wc_tally *tally);

/* Any context. Has @tally taken half of the table of rows? */
bool wc_tally_has_half(const struct wc_tally *tally);

/**
 * wc_tally_new() - Allocate a tally with no rows
 * @owner: the probe or watch, for readers of its rows; or NULL
 * @nr_values: how many values its rows keep the range of
 * @is_watch: it may use the part of each reserve that is kept for watches
 *
 * Context: Under wc_mutex. Sleeps.
 * Return: The tally, or NULL if there is no memory or there are too many tallies.
 */
struct wc_tally *wc_tally_new(void *owner, unsigned int nr_values, bool is_watch);

/**
 * wc_tally_retire() - Unhash a tally's rows, and queue it for wc_counts_settle() to free
 * @tally: a tally that no hit can reach any more, or NULL
 *
 * Context: Under wc_mutex.
 */
void wc_tally_retire(struct wc_tally *tally);

/**
 * wc_counts_settle() - Free all retired tallies, after one shared grace period
 *
 * Context: Under wc_mutex. Sleeps.
 */
void wc_counts_settle(void);

void wc_counts_usage(struct wc_usage *usage);

/**
 * wc_counts_init() - Allocate the table of rows and each CPU's counters
 * @keys: the number of rows, not counting the reserve
 *
 * Context: Sleeps. Call it after wc_hit_init().
 * Return: 0 or -ENOMEM.
 */
int wc_counts_init(unsigned int keys);
void wc_counts_cleanup(void);

#endif
