// SPDX-License-Identifier: GPL-2.0-only
/* Hands out a pool's items when a shard's cache is empty, and takes them back when it is full. */
#include "../base/table.h"
#include "pool.h"

/* The caches together hold a sixteenth of the pool, and each of them a few items more. */
#define WC_CACHE_SIZE(size, nr_caches) ((size) / 16 / (nr_caches) + 2)

void *wc_pool_take_shared(struct wc_pool *pool)
{
	unsigned int index;
	void *item = NULL;

	if (READ_ONCE(pool->free.first) && wc_lock_acquire(&pool->lock)) {
		if (pool->free.first)
			item = wc_free_list_pop(&pool->free);
		wc_lock_release(&pool->lock);
	}
	if (item)
		return item;
	index = atomic_fetch_add_unless(&pool->touched, 1, pool->size);
	return index < pool->size ? pool->items + (size_t)index * pool->item_size : NULL;
}

bool wc_pool_give_shared(struct wc_pool *pool, void *item)
{
	if (!wc_lock_acquire(&pool->lock))
		return false;
	wc_free_list_push(&pool->free, item);
	wc_lock_release(&pool->lock);
	return true;
}

int wc_pool_init(struct wc_pool *pool, unsigned int size, size_t item_size,
		 unsigned int nr_caches)
{
	pool->cache_size = WC_CACHE_SIZE(size, nr_caches);
	pool->size = size + (nr_caches - 1) * pool->cache_size;
	pool->item_size = item_size;
	pool->items = wc_table_alloc(pool->size, item_size);
	return pool->items ? 0 : -ENOMEM;
}

void wc_pool_cleanup(struct wc_pool *pool)
{
	vfree(pool->items);
}
