// SPDX-License-Identifier: GPL-2.0-only
/*
 * Allocates and frees rows. Rows vary in size, and are freed a whole tally at a time. So
 * the pool is divided into equal blocks that each belong to one tally, and the blocks
 * that a cleared probe gives back can be used by any other.
 */
#include <linux/sizes.h>
#include <linux/slab.h>

#include "../base/lock.h"
#include "../base/mutex.h"
#include "../base/reserve.h"
#include "../symbol/symbols.h"
#include "counts.h"

#define BLOCK_BYTES	SZ_1K
#define BLOCK_ROWS	8
/*
 * Each tally has a counter slot for its overflow row. A probe briefly has two tallies
 * while it is being cleared, and causes have one.
 */
#define MAX_TALLIES	(2 * WC_MAX_PROBES + 1)

struct block {
	struct wc_tally *tally;	/* NULL if free */
	int next;		/* the next free block, or the tally's previous block; or -1 */
	u16 bytes;
	u16 rows;
};

static struct wc_row_table table = { .multiplier = GOLDEN_RATIO_64 };

/* Guarded by @lock, which also serialises changes to the hash buckets. */
static struct {
	struct wc_lock lock;
	char *memory;
	struct block *blocks;
	int free;
	unsigned int used;
	unsigned int nr_blocks;		/* including the reserve */
	unsigned int reserve;
} pool;

/* Guarded by wc_mutex. */
static struct wc_tally **tallies;
static LIST_HEAD(retired);
static u32 last_id;

static unsigned int nr_sums(const struct wc_tally *tally)
{
	return max_t(unsigned int, tally->nr_values, 1) - 1;
}

static unsigned int row_bytes(unsigned int pairs, unsigned int sums)
{
	return sizeof(struct wc_row) + pairs * sizeof(struct wc_key_pair) +
	       sums * sizeof(struct wc_sum);
}

static struct wc_row *first_row(unsigned int block)
{
	return (struct wc_row *)(pool.memory + (size_t)block * BLOCK_BYTES);
}

static struct wc_row *row_after(struct wc_row *row)
{
	return (void *)row + row_bytes(row->pairs, row->nr_sums);
}

static void init_range(atomic64_t *min, atomic64_t *max)
{
	atomic64_set(min, S64_MAX);
	atomic64_set(max, S64_MIN);
}

static void init_row(struct wc_row *row, const struct wc_tally *tally, unsigned int slot,
		     unsigned int pairs)
{
	struct wc_sum *sum;

	*row = (struct wc_row){
		.slot = slot,
		.pairs = pairs,
		.first = WC_KEY_PAIR(tally),
		.nr_sums = nr_sums(tally),
	};
	if (tally->nr_values)
		init_range(&row->stats[WC_STAT_MIN], &row->stats[WC_STAT_MAX]);
	for (sum = wc_row_sums(row); sum < wc_row_sums(row) + row->nr_sums; sum++) {
		atomic64_set(&sum->sum, 0);
		init_range(&sum->min, &sum->max);
	}
}

/* Without the lock, this and may_take_block() give only a hint. */
static bool last_block_has_room(const struct wc_tally *tally, unsigned int bytes)
{
	int last = READ_ONCE(tally->block);

	return last >= 0 && READ_ONCE(pool.blocks[last].rows) < BLOCK_ROWS &&
	       READ_ONCE(pool.blocks[last].bytes) + bytes <= BLOCK_BYTES;
}

static bool may_take_block(const struct wc_tally *tally)
{
	unsigned int free = pool.nr_blocks - READ_ONCE(pool.used),
		     held = READ_ONCE(tally->nr_blocks);

	return free > pool.reserve ||
	       (held < pool.nr_blocks - pool.reserve &&
		wc_reserve_allows(pool.reserve, free, held, tally->is_watch));
}

static struct block *block_with_room(struct wc_tally *tally, unsigned int bytes)
{
	int fresh = pool.free;
	struct block *block;

	wc_lock_assert_held(&pool.lock);
	if (last_block_has_room(tally, bytes))
		return &pool.blocks[tally->block];
	if (!may_take_block(tally))
		return NULL;
	tally->nr_blocks++;
	block = &pool.blocks[fresh];
	pool.free = block->next;
	pool.used++;
	block->next = tally->block;
	block->tally = tally;
	/* Pairs with wc_tally_count(). */
	smp_store_release(&tally->block, fresh);
	return block;
}

/*
 * If *@id, the symbol of the frame at @level, is WC_SYMBOL_UNKEPT, interns the symbol in
 * the symbol table's reserve. Returns false if *@id is still WC_SYMBOL_UNKEPT.
 */
static bool keep_name(struct wc_hit *hit, struct wc_tally *tally, u32 *id, unsigned int level)
{
	struct wc_site_scratch *scratch = &hit->scratch.sites;
	unsigned int len;

	if (*id != WC_SYMBOL_UNKEPT)
		return true;
	if (wc_symbols_reserve_allows(atomic_read(&tally->nr_names), tally->is_watch)) {
		atomic_inc(&tally->nr_names);
		len = wc_sites_name(scratch, hit->scratch.unkept[level]);
		*id = wc_symbols_intern(scratch->symbol, len, true);
	}
	return *id != WC_SYMBOL_UNKEPT;
}

bool wc_counts_keep_names(struct wc_hit *hit, struct wc_tally *tally)
{
	struct wc_key *key = &hit->key;
	unsigned int i;

	for (i = 0; i < key->depth; i++)
		if (!keep_name(hit, tally, &key->frames[i], i))
			return false;
	return keep_name(hit, tally, &key->caller, hit->caller_level) &&
	       keep_name(hit, tally, &key->target, 0);
}

struct wc_row *wc_counts_row_slowly(struct wc_hit *hit, struct wc_tally *tally, unsigned int first,
				    unsigned long depth)
{
	return wc_counts_row(hit, tally, first, depth);
}

struct wc_row *wc_counts_insert(struct wc_hit *hit, struct wc_tally *tally, unsigned int first,
				unsigned long depth)
{
	unsigned int pairs = wc_key_pairs(depth) - first, bytes = row_bytes(pairs, nr_sums(tally));
	const struct wc_key_pair *key = (const struct wc_key_pair *)&hit->key + first;
	const struct wc_key_pair *end = key + pairs;
	struct wc_row **bucket, *row;
	struct block *block;

	/* When the pool is full, every hit with a new key gets here: keep them off the lock. */
	if (!last_block_has_room(tally, bytes) && !may_take_block(tally))
		return &tally->overflow;
	if (!wc_counts_keep_names(hit, tally) || !wc_lock_acquire(&pool.lock))
		return &tally->overflow;
	bucket = wc_counts_bucket(&table, key, end);
	for (row = *bucket; row; row = row->next)
		if (wc_row_is(row, key, end))
			goto out;
	block = block_with_room(tally, bytes);
	if (!block) {
		row = &tally->overflow;
		goto out;
	}
	row = (void *)first_row(tally->block) + block->bytes;
	init_row(row, tally, tally->block * BLOCK_ROWS + block->rows, pairs);
	row->first = first;
	memcpy(row + 1, key, pairs * sizeof(*key));
	row->next = *bucket;
	block->bytes += bytes;
	/* Pairs with wc_counts_next(), which thus sees every row that has a count. */
	smp_store_release(&block->rows, block->rows + 1);
	/* Pairs with the dependent reads in wc_counts_row(). */
	smp_store_release(bucket, row);
out:
	wc_lock_release(&pool.lock);
	return row;
}

void wc_row_key(const struct wc_row *row, struct wc_key *key)
{
	memset(key, 0, offsetof(struct wc_key, frames));
	memcpy((struct wc_key_pair *)key + row->first, wc_row_pairs(row),
	       row->pairs * sizeof(struct wc_key_pair));
	key->first = row->first;
}

void wc_key_mark(const struct wc_key *key)
{
	unsigned int i;

	if (key->pid < 0)
		wc_symbols_mark(key->handler);
	if (key->has_symbol)
		wc_symbols_mark(key->value);
	wc_symbols_mark(key->target);
	wc_symbols_mark(key->caller);
	for (i = 0; i < min_t(u32, key->depth, WC_MAX_DEPTH); i++)
		wc_symbols_mark(key->frames[i]);
}

static struct wc_counter *counter_of(unsigned int cpu, unsigned int slot)
{
	return &wc_hit_of(per_cpu(wc_guards, cpu))->counters[slot];
}

static void read_slot(unsigned int slot, u64 *count, s64 *sum)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		*count += local64_read(&counter_of(cpu, slot)->count);
		*sum += local64_read(&counter_of(cpu, slot)->sum);
	}
}

void wc_row_read(const struct wc_row *row, u64 *count, s64 *sum)
{
	lockdep_assert_held(&wc_mutex);
	*count = 0;
	*sum = 0;
	read_slot(row->slot, count, sum);
}

static unsigned int pool_slots(void)
{
	return pool.nr_blocks * BLOCK_ROWS;
}

unsigned int wc_counts_slots(void)
{
	return pool_slots() + MAX_TALLIES;
}

struct wc_row *wc_counts_at(unsigned int slot)
{
	struct wc_row *row = first_row(slot / BLOCK_ROWS);
	unsigned int i;

	for (i = 0; i < slot % BLOCK_ROWS; i++)
		row = row_after(row);
	return row;
}

struct wc_row *wc_counts_next(unsigned int *slot, struct wc_tally **tally)
{
	lockdep_assert_held(&wc_mutex);
	for (; *slot < pool_slots(); *slot = round_up(*slot + 1, BLOCK_ROWS)) {
		struct block *block = &pool.blocks[*slot / BLOCK_ROWS];

		/* Pairs with wc_counts_insert(). */
		if (*slot % BLOCK_ROWS >= smp_load_acquire(&block->rows))
			continue;
		*tally = block->tally;
		return wc_counts_at(*slot);
	}
	for (; *slot < wc_counts_slots(); ++*slot) {
		*tally = tallies[*slot - pool_slots()];
		if (*tally)
			return &(*tally)->overflow;
	}
	return NULL;
}

u64 wc_tally_count(const struct wc_tally *tally)
{
	unsigned int i;
	u64 count;
	s64 sum;
	int block;

	lockdep_assert_held(&wc_mutex);
	wc_row_read(&tally->overflow, &count, &sum);
	/* Pairs with block_with_room(). */
	for (block = smp_load_acquire(&tally->block); block >= 0; block = pool.blocks[block].next)
		for (i = 0; i < BLOCK_ROWS; i++)
			read_slot(block * BLOCK_ROWS + i, &count, &sum);
	return count;
}

bool wc_tally_has_half(const struct wc_tally *tally)
{
	return READ_ONCE(tally->nr_blocks) >= pool.nr_blocks / 2;
}

struct wc_tally *wc_tally_new(void *owner, unsigned int nr_values, bool is_watch)
{
	struct wc_tally *tally;
	unsigned int i;

	lockdep_assert_held(&wc_mutex);
	for (i = 0; i < MAX_TALLIES && tallies[i]; i++)
		;
	tally = i < MAX_TALLIES ? kzalloc(sizeof(*tally), GFP_KERNEL) : NULL;
	if (!tally)
		return NULL;
	tally->id = ++last_id;
	tally->nr_values = nr_values;
	tally->is_watch = is_watch;
	tally->block = -1;
	tally->owner = owner;
	init_row(&tally->overflow, tally, pool_slots() + i, 0);
	tallies[i] = tally;
	return tally;
}

static void unlink_block(unsigned int block)
{
	struct wc_guard *guard = wc_lock_enter(&pool.lock);
	struct wc_row *row = first_row(block), **link;
	unsigned int i;

	for (i = 0; i < pool.blocks[block].rows; i++, row = row_after(row)) {
		link = wc_counts_bucket(&table, wc_row_pairs(row), wc_row_pairs(row) + row->pairs);
		while (*link != row)
			link = &(*link)->next;
		WRITE_ONCE(*link, row->next);
	}
	wc_lock_exit(&pool.lock, guard);
}

void wc_tally_retire(struct wc_tally *tally)
{
	int block;

	lockdep_assert_held(&wc_mutex);
	if (!tally)
		return;
	for (block = tally->block; block >= 0; block = pool.blocks[block].next)
		unlink_block(block);
	list_add(&tally->node, &retired);
}

static void zero_slots(unsigned int slot, unsigned int count)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu)
		memset(counter_of(cpu, slot), 0, count * sizeof(struct wc_counter));
}

static void free_tally(struct wc_tally *tally)
{
	struct wc_guard *guard;
	int block;

	while ((block = tally->block) >= 0) {
		tally->block = pool.blocks[block].next;
		zero_slots(block * BLOCK_ROWS, BLOCK_ROWS);
		guard = wc_lock_enter(&pool.lock);
		pool.blocks[block] = (struct block){ .next = pool.free };
		pool.free = block;
		pool.used--;
		wc_lock_exit(&pool.lock, guard);
	}
	zero_slots(tally->overflow.slot, 1);
	tallies[tally->overflow.slot - pool_slots()] = NULL;
	kfree(tally);
}

void wc_counts_settle(void)
{
	struct wc_tally *tally, *next;
	bool had_rows = false;

	lockdep_assert_held(&wc_mutex);
	/* Hits of other tallies may still be traversing the unlinked rows in a hash chain. */
	list_for_each_entry(tally, &retired, node)
		had_rows |= tally->block >= 0;
	if (had_rows)
		wc_guard_synchronize();
	list_for_each_entry_safe(tally, next, &retired, node)
		free_tally(tally);
	INIT_LIST_HEAD(&retired);
}

static size_t nr_buckets(void)
{
	return 1UL << (64 - table.shift);
}

void wc_counts_usage(struct wc_usage *usage)
{
	usage->size = (pool.nr_blocks - pool.reserve) * BLOCK_ROWS;
	usage->used = min(READ_ONCE(pool.used) * BLOCK_ROWS, usage->size);
	usage->bytes = (size_t)pool.nr_blocks * (BLOCK_BYTES + sizeof(struct block)) +
		       (nr_buckets() + MAX_TALLIES) * sizeof(void *) +
		       (size_t)num_possible_cpus() * wc_counts_slots() * sizeof(struct wc_counter);
}

int wc_counts_init(unsigned int keys)
{
	unsigned int i, cpu;

	BUILD_BUG_ON(sizeof(struct wc_row) + sizeof(struct wc_key) +
		     WC_MAX_VALUES * sizeof(struct wc_sum) > BLOCK_BYTES);
	pool.reserve = wc_reserve_size(keys) / BLOCK_ROWS;
	pool.nr_blocks = DIV_ROUND_UP(keys, BLOCK_ROWS) + pool.reserve;
	table.shift = 64 - order_base_2(max(keys * 2 / 3, wc_reserve_size(keys)));
	table.buckets = wc_table_alloc(nr_buckets(), sizeof(struct wc_row *));
	pool.memory = wc_table_alloc(pool.nr_blocks, BLOCK_BYTES);
	pool.blocks = wc_table_alloc(pool.nr_blocks, sizeof(*pool.blocks));
	tallies = wc_table_alloc(MAX_TALLIES, sizeof(*tallies));
	if (!table.buckets || !pool.memory || !pool.blocks || !tallies)
		goto fail;
	for (i = 0; i < pool.nr_blocks; i++)
		pool.blocks[i].next = i + 1 < pool.nr_blocks ? i + 1 : -1;

	for_each_possible_cpu(cpu) {
		struct wc_hit *pair = wc_hit_of(per_cpu(wc_guards, cpu));

		pair[0].counters = vzalloc_node(wc_counts_slots() * sizeof(struct wc_counter),
						cpu_to_node(cpu));
		pair[1].counters = pair[0].counters;
		if (!pair[0].counters)
			goto fail;
		pair[0].rows = table;
		pair[1].rows = table;
	}
	return 0;
fail:
	wc_counts_cleanup();
	return -ENOMEM;
}

void wc_counts_cleanup(void)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu)
		vfree(wc_hit_of(per_cpu(wc_guards, cpu))->counters);
	vfree(tallies);
	vfree(pool.blocks);
	vfree(pool.memory);
	vfree(table.buckets);
}
