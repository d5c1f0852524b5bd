/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A hash table that owns its items. An item holds its own key, never moves,
 * and starts zeroed. A zeroed map is empty. Keys are compared as bytes, so a
 * struct that is a key must have no padding.
 */
#ifndef WHOCALLED_UTIL_MAP_H
#define WHOCALLED_UTIL_MAP_H

#include "util/types.h"

struct map_entry;

struct map {
	struct map_entry *head;
};

void *map_find(const struct map *map, const void *key, size_t len);

/*
 * Adds an item of @size bytes with the key at @offset. A key in a
 * flexible array is followed by a NUL. Returns NULL if memory runs out.
 */
void *map_add(struct map *map, const void *key, size_t len, size_t offset, size_t size);

static inline void *map_get(struct map *map, const void *key, size_t len, size_t offset, size_t size)
{
	return map_find(map, key, len) ?: map_add(map, key, len, offset, size);
}

#define map_intern(map, type, member, key, len) \
	((type *)map_get(map, key, len, offsetof(type, member), sizeof(type)))

void map_remove(struct map *map, void *item);
size_t map_count(const struct map *map);
void map_free(struct map *map);

/* Items come in the order they were added. */
void *map_first(const struct map *map);
void *map_next(const void *item);

#define map_for_each(item, map) \
	for ((item) = map_first(map); (item); (item) = map_next(item))

/* Sorts the order of iteration. The sort is stable. */
void map_sort(struct map *map, compare_fn compare);

#endif /* WHOCALLED_UTIL_MAP_H */
