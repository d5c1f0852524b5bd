/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A fixed number of items of one size, shared by a table's shards. Each shard caches a
 * few free items, so the pool's own lock is seldom taken.
 */
#ifndef WC_WATCH_POOL_H
#define WC_WATCH_POOL_H

#include "../base/lock.h"

/* A free item's first word points to the next one. */
struct wc_free_list {
	void *first;
	unsigned int count;
};

struct wc_pool {
	unsigned int cache_size;	/* the most free items that a shard keeps */
	unsigned int size, item_size;
	atomic_t touched;		/* how many items have ever been handed out */
	char *items;
	struct wc_lock lock;
	struct wc_free_list free;	/* under lock */
};

static __always_inline void *wc_free_list_pop(struct wc_free_list *list)
{
	void **item = list->first;

	list->first = *item;
	list->count--;
	return item;
}

static __always_inline void wc_free_list_push(struct wc_free_list *list, void *item)
{
	*(void **)item = list->first;
	list->first = item;
	list->count++;
}

/* The slow paths of the two functions below. */
void *wc_pool_take_shared(struct wc_pool *pool);
bool wc_pool_give_shared(struct wc_pool *pool, void *item);

/* Returns an uninitialised item, or NULL if none is left. In a hit, with @cache's shard locked. */
static __always_inline void *wc_pool_take(struct wc_pool *pool, struct wc_free_list *cache)
{
	return likely(cache->first) ? wc_free_list_pop(cache) : wc_pool_take_shared(pool);
}

/* Frees @item. In a hit, with @cache's shard locked. */
static __always_inline void wc_pool_give(struct wc_pool *pool, struct wc_free_list *cache,
					 void *item)
{
	if (likely(cache->count < pool->cache_size) || !wc_pool_give_shared(pool, item))
		wc_free_list_push(cache, item);
}

/**
 * wc_pool_init() - Allocate a pool
 * @pool: a zeroed pool, which needs wc_pool_cleanup() even after a failure
 * @size: how many items it must be able to hand out, whatever the caches hold
 * @item_size: the size of each
 * @nr_caches: the number of shards that share it
 *
 * Context: Sleeps.
 * Return: 0 or -ENOMEM.
 */
int wc_pool_init(struct wc_pool *pool, unsigned int size, size_t item_size,
		 unsigned int nr_caches);
void wc_pool_cleanup(struct wc_pool *pool);

#endif
