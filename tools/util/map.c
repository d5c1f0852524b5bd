// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define HASH_NONFATAL_OOM		1
#define HASH_FUNCTION(key, len, hash)	((hash) = XXH3_64bits(key, len))
#include <uthash.h>

#include "util/map.h"

#define SMALL_MAP 4096

struct map_entry {
	UT_hash_handle hh;
	u64 item[];
};

static struct map_entry *entry_of(const void *item)
{
	return (struct map_entry *)((char *)item - offsetof(struct map_entry, item));
}

__flatten void *map_find(const struct map *map, const void *key, size_t len)
{
	struct map_entry *entry;

	HASH_FIND(hh, map->head, key, len, entry);
	return entry ? entry->item : NULL;
}

/* uthash lets chains grow to ten. Walking them is most of a look-up, so they are kept short. */
static void keep_sparse(UT_hash_table *table)
{
	int failed = 0;

	if (table->num_items > table->num_buckets / (table->num_items < SMALL_MAP ? 2 : 1))
		HASH_EXPAND_BUCKETS(hh, table, failed);
	(void)failed;
}

void *map_add(struct map *map, const void *key, size_t len, size_t offset, size_t size)
{
	struct map_entry *entry = calloc(1, sizeof(*entry) + MAX(size, offset + len + 1));
	char *item;

	if (!entry)
		return NULL;
	item = (char *)entry->item;
	memcpy(item + offset, key, len);

	HASH_ADD_KEYPTR(hh, map->head, item + offset, len, entry);
	if (!entry->hh.tbl) {
		free(entry);
		return NULL;
	}
	keep_sparse(entry->hh.tbl);
	return item;
}

void map_remove(struct map *map, void *item)
{
	struct map_entry *entry = entry_of(item);

	HASH_DELETE(hh, map->head, entry);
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
