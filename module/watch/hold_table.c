// SPDX-License-Identifier: GPL-2.0-only
/* Allocates a watch's table of holds, and adds up its shards. */
#include <linux/slab.h>

#include "hold_table.h"

#define WC_BUSY_SHARDS 64
/* A freed hold can be reused only by its own shard, so a sharded table needs spare holds. */
#define WC_SHARD_SLACK(size) ((size) / 16 + 16 * WC_BUSY_SHARDS)

struct wc_hold *wc_hold_table_grow(struct wc_hold_table *table)
{
	unsigned int index = atomic_fetch_add_unless(&table->touched, 1, table->size);

	return index < table->size ? (void *)table->pool + (size_t)index * table->hold_size : NULL;
}

s64 wc_hold_table_sum(const struct wc_hold_table *table)
{
	unsigned int i;
	s64 sum = 0;

	for (i = 0; i < table->nr_shards; i++)
		sum += READ_ONCE(table->shards[i].sum);
	return sum;
}

void wc_hold_table_usage(const struct wc_hold_table *table, struct wc_usage *usage)
{
	unsigned int i;

	usage->used = 0;
	for (i = 0; i < table->nr_shards; i++)
		usage->used += READ_ONCE(table->shards[i].live);
	usage->size = table->size;
	usage->bytes = (size_t)table->size * table->hold_size +
		       wc_hold_table_buckets(table) * sizeof(*table->buckets) +
		       table->nr_shards * sizeof(*table->shards);
}

int wc_hold_table_init(struct wc_hold_table *table, unsigned int size, bool has_names, bool busy)
{
	unsigned int i;

	/* A small table that is spread over shards would be mostly slack. */
	busy &= size > WC_SHARD_SLACK(size);
	table->nr_shards = busy ? WC_BUSY_SHARDS : 1;
	table->size = size + (busy ? WC_SHARD_SLACK(size) : 0);
	table->hold_size = sizeof(struct wc_hold) + (has_names ? WC_OBJECT_NAME_SIZE : 0);
	table->shift = 64 - order_base_2(max(size, WC_BUSY_SHARDS + 0U));
	table->pool = wc_table_alloc(table->size, table->hold_size);
	table->buckets = wc_table_alloc(wc_hold_table_buckets(table), sizeof(*table->buckets));
	table->shards = kcalloc(table->nr_shards, sizeof(*table->shards), GFP_KERNEL);
	if (!table->pool || !table->buckets || !table->shards)
		return -ENOMEM;
	for (i = 0; i < table->nr_shards; i++)
		table->shards[i].last_id = i;
	return 0;
}

void wc_hold_table_cleanup(struct wc_hold_table *table)
{
	kfree(table->shards);
	vfree(table->buckets);
	vfree(table->pool);
}
