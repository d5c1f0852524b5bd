// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define HASH_NONFATAL_OOM		1
#define HASH_FUNCTION(key, len, hash)	((hash) = XXH3_64bits(key, len))
#include <uthash.h>

#include "util/map.h"

struct map_entry {
	UT_hash_handle hh;
	u64 item[];
};

static struct map_entry *entry_of(const void *item)
{
	return (struct map_entry *)((char *)item - offsetof(struct map_entry, item));
}

void *map_find(struct map *map, const void *key, size_t len)
{
	struct map_entry *entry = map->recent;

	if (entry && entry->hh.keylen == len && !memcmp(entry->hh.key, key, len))
		return entry->item;

	HASH_FIND(hh, map->head, key, len, entry);
	if (!entry)
		return NULL;
	map->recent = entry;
	return entry->item;
}

void *map_get(struct map *map, const void *key, size_t len, size_t offset, size_t size)
{
	char *item = map_find(map, key, len);
	struct map_entry *entry;

	if (item)
		return item;

	entry = calloc(1, sizeof(*entry) + MAX(size, offset + len + 1));
	if (!entry)
		return NULL;
	item = (char *)entry->item;
	memcpy(item + offset, key, len);

	HASH_ADD_KEYPTR(hh, map->head, item + offset, len, entry);
	if (!entry->hh.tbl) {
		free(entry);
		return NULL;
	}
	map->recent = entry;
	return item;
}

void map_remove(struct map *map, void *item)
{
	struct map_entry *entry = entry_of(item);

	HASH_DELETE(hh, map->head, entry);
	map->recent = NULL;
	free(entry);
}

size_t map_count(const struct map *map)
{
	return HASH_COUNT(map->head);
}

void map_free(struct map *map)
{
	struct map_entry *entry = map->head, *next;

	HASH_CLEAR(hh, map->head);
	for (; entry; entry = next) {
		next = entry->hh.next;
		free(entry);
	}
	map->recent = NULL;
}

void *map_first(const struct map *map)
{
	return map->head ? map->head->item : NULL;
}

void *map_next(const void *item)
{
	struct map_entry *next = entry_of(item)->hh.next;

	return next ? next->item : NULL;
}

#define COMPARE_ENTRIES(a, b) compare((a)->item, (b)->item)

void map_sort(struct map *map, int (*compare)(const void *a, const void *b))
{
	HASH_SORT(map->head, COMPARE_ENTRIES);
}
