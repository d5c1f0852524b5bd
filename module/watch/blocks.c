// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds and splits the holds on page frames.
 *
 * No block crosses a multiple of MAX_ORDER_NR_PAGES, and all the blocks of such a region
 * are in one shard. So one lock covers the search for a block and the pieces that it leaves.
 */
#include <linux/mmzone.h>

#include "blocks.h"

static __always_inline u64 region_of(unsigned long pfn)
{
	return pfn / MAX_ORDER_NR_PAGES;
}

/* Makes @pfn the transaction's object. It must be in the region that is locked. */
static __always_inline void select_frame(struct wc_hold_txn *txn, unsigned long pfn)
{
	struct wc_hold_table *table = &txn->watch->table;
	unsigned int shards = table->nr_shards - 1;

	txn->bucket = &table->buckets[(wc_hold_table_bucket(table, pfn) & ~shards) |
				      ((txn->bucket - table->buckets) & shards)];
	txn->object = pfn;
}

static __always_inline struct wc_hold *hold_at(struct wc_hold_txn *txn, unsigned long pfn)
{
	struct wc_hold *hold;

	select_frame(txn, pfn);
	wc_txn_for_each(hold, txn)
		if (hold->handle >= WC_HANDLE_BLOCK)
			break;
	return hold;
}

/* The frame after the last that @hold is known to have. */
static __always_inline unsigned long end_of(const struct wc_hold *hold)
{
	return hold->object + (hold->handle == WC_HANDLE_BLOCK ? hold->value >> PAGE_SHIFT : 1);
}

/* The hold that has frame @pfn, which is left selected; or NULL. */
static __always_inline struct wc_hold *hold_around(struct wc_hold_txn *txn, unsigned long pfn)
{
	struct wc_hold *hold;
	unsigned long start;

	/* A block is aligned, so its first frame is @pfn with some of the lowest bits cleared. */
	for (start = pfn; !(hold = hold_at(txn, start)); start &= start - 1)
		if (!(start % MAX_ORDER_NR_PAGES))
			return NULL;
	return pfn < end_of(hold) ? hold : NULL;
}

/* The pages in the largest block that begins at @pfn and does not go past @end. */
static __always_inline unsigned long block_at(unsigned long pfn, unsigned long end)
{
	return BIT(min(__ffs(pfn | MAX_ORDER_NR_PAGES), __fls(end - pfn)));
}

static __always_inline void acquire(struct wc_watch *watch, struct wc_hit *hit,
				    const struct wc_change *change, bool may_repeat)
{
	struct wc_hold_txn txn;

	if (!wc_txn_begin(&txn, watch, hit, region_of(change->object)))
		return;
	wc_txn_acquire(&txn, hold_at(&txn, change->object), change, may_repeat);
	wc_txn_end(&txn);
}

void wc_blocks_acquire(struct wc_watch *watch, struct wc_hit *hit, const struct wc_change *change,
		       bool may_repeat)
{
	unsigned long end = change->object + (change->value >> PAGE_SHIFT);
	struct wc_change block = *change;

	do {
		if (likely(block.handle == WC_HANDLE_BLOCK))
			block.value = (s64)block_at(block.object, end) << PAGE_SHIFT;
		acquire(watch, hit, &block, may_repeat);
		block.object += block.value >> PAGE_SHIFT;
	} while (unlikely(block.object < end));
}

/* Gives the frames from @pfn up to @end to the holder of @whole, which has been dropped. */
static void keep(struct wc_hold_txn *txn, const struct wc_hold *whole, unsigned long pfn,
		 unsigned long end)
{
	struct wc_change change = {
		.handle = WC_HANDLE_BLOCK, .pool = whole->pool, .row = whole->row,
		.task = &whole->task,
	};
	struct wc_hold *piece;

	for (; pfn < end; pfn = end_of(piece)) {
		select_frame(txn, pfn);
		change.value = (s64)block_at(pfn, end) << PAGE_SHIFT;
		piece = wc_txn_adopt(txn, &change);
		if (!piece)
			return;
		piece->since = whole->since;
		wc_txn_report(txn, "merge", piece, 0, piece->value);
	}
}

static noinline void split(struct wc_hold_txn *txn, struct wc_hold *hold, unsigned long pfn,
			   unsigned long end)
{
	const struct wc_hold whole = *hold;

	wc_txn_drop(txn, hold);
	wc_watch_recall(txn->watch, txn->hit, whole.row);
	keep(txn, &whole, whole.object, pfn);
	keep(txn, &whole, end, end_of(&whole));
}

/* Releases frames from @pfn on, not past @end or out of its region. Returns where it stopped. */
static __always_inline unsigned long release(struct wc_hold_txn *txn, unsigned long pfn,
					     unsigned long end)
{
	struct wc_hold *hold = hold_around(txn, pfn);
	unsigned long next;

	/* Pages that are freed together were allocated together, so none of them is held. */
	if (!hold)
		return pfn + block_at(pfn, end);
	next = end_of(hold);
	txn->quiet = !trace_hold_enabled();
	if (unlikely(!txn->quiet))
		wc_watch_caller(txn->watch, txn->hit);
	if (likely(hold->object == pfn && next <= end))
		wc_txn_drop(txn, hold);
	else
		split(txn, hold, pfn, end);
	return next;
}

void wc_blocks_release(struct wc_watch *watch, struct wc_hit *hit, unsigned long pfn,
		       unsigned long count)
{
	unsigned long end = pfn + count;
	struct wc_hold_txn txn;

	while (pfn < end && wc_txn_begin(&txn, watch, hit, region_of(pfn))) {
		pfn = release(&txn, pfn, end);
		wc_txn_end(&txn);
	}
}

bool wc_blocks_look_up(struct wc_watch *watch, struct wc_hit *hit, unsigned long pfn,
		       struct wc_hold *copy)
{
	const struct wc_hold *hold;
	struct wc_hold_txn txn;

	if (!wc_txn_begin(&txn, watch, hit, region_of(pfn)))
		return false;
	hold = hold_at(&txn, pfn);
	if (hold)
		*copy = *hold;
	wc_txn_end(&txn);
	return hold;
}
