// SPDX-License-Identifier: GPL-2.0-only
/* Allocates a watch's table of holds, and adds up its shards. */
#include <linux/jiffies.h>
#include <linux/slab.h>

#include "hold_table.h"

#define WC_SHARDS 64
/* A smaller table has one shard, or it would be mostly the shards' caches. */
#define WC_SHARDED_SIZE 512
/* All the requests may be on one limit, so each shard has a bucket for this many of them. */
#define WC_REQUESTS_A_BUCKET 8

static size_t request_buckets(const struct wc_hold_table *table)
{
	return table->request_shift ? (size_t)table->nr_shards << (64 - table->request_shift) : 0;
}

s64 wc_hold_table_sum(const struct wc_hold_table *table, unsigned int pool)
{
	unsigned int i;
	s64 sum = 0;

	for (i = 0; i < table->nr_shards; i++)
		sum += READ_ONCE(table->shards[i].sums[pool]);
	return sum;
}

void wc_hold_table_usage(const struct wc_hold_table *table, struct wc_usage *usage)
{
	const struct wc_pool *holds = &table->hold_pool, *objects = &table->object_pool;
	int used = atomic_read(&holds->touched) - READ_ONCE(holds->free.count);
	unsigned int i;

	for (i = 0; i < table->nr_shards; i++)
		used -= READ_ONCE(table->shards[i].free_holds.count);
	usage->used = max(used, 0);
	usage->size = holds->size;
	usage->bytes = (size_t)holds->size * holds->item_size +
		       (size_t)objects->size * objects->item_size +
		       (wc_hold_table_buckets(table) + request_buckets(table)) * sizeof(void *) +
		       table->nr_shards * sizeof(*table->shards);
}

static int init_requests(struct wc_hold_table *table, unsigned int size)
{
	unsigned int bits = order_base_2(size / WC_REQUESTS_A_BUCKET) ?: 1, i;

	table->request_shift = 64 - bits;
	table->requests = wc_table_alloc(request_buckets(table), sizeof(*table->requests));
	if (!table->requests)
		return -ENOMEM;
	for (i = 0; i < table->nr_shards; i++)
		table->shards[i].requests = &table->requests[(size_t)i << bits];
	return 0;
}

int wc_hold_table_init(struct wc_hold_table *table, unsigned int size, size_t hold_size,
		       bool has_objects, bool has_requests)
{
	unsigned int i;

	hold_size = max(hold_size, has_objects ? sizeof(struct wc_claim) : sizeof(struct wc_hold));
	table->nr_shards = size < WC_SHARDED_SIZE ? 1 : WC_SHARDS;
	table->shift = 64 - order_base_2(max(size, WC_SHARDS + 0U));
	table->buckets = wc_table_alloc(wc_hold_table_buckets(table), sizeof(*table->buckets));
	table->shards = kcalloc(table->nr_shards, sizeof(*table->shards), GFP_KERNEL);
	if (!table->buckets || !table->shards ||
	    wc_pool_init(&table->hold_pool, size, hold_size, table->nr_shards))
		return -ENOMEM;
	for (i = 0; i < table->nr_shards; i++) {
		table->shards[i].last_id = i;
		/* Long ago. */
		table->shards[i].touched = jiffies - 60 * HZ;
	}
	if (!has_objects)
		return 0;
	if (has_requests) {
		if (init_requests(table, size))
			return -ENOMEM;
		/* Most limits have several requests. Each CPU may have a minimum and a maximum. */
		size = min(size, max(size / 4, WC_SHARDS + 0U) + 2 * nr_cpu_ids);
	}
	return wc_pool_init(&table->object_pool, size, sizeof(struct wc_object), table->nr_shards);
}

void wc_hold_table_cleanup(struct wc_hold_table *table)
{
	wc_pool_cleanup(&table->object_pool);
	wc_pool_cleanup(&table->hold_pool);
	kfree(table->shards);
	vfree(table->requests);
	vfree(table->buckets);
}
