// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define HASH_NONFATAL_OOM		1
#define HASH_FUNCTION(key, len, hash)	((hash) = hash_of(key, len))
#include <uthash.h>

#include "util/map.h"
#include "util/scan.h"

#define SMALL_MAP 4096

struct map_entry {
	UT_hash_handle hh;
	u64 item[];
};

static struct map_entry *entry_of(const void *item)
{
	return (struct map_entry *)((char *)item - offsetof(struct map_entry, item));
}

static u64 mix(u64 hash, const char *p)
{
	return XXH3_mul128_fold64(scan_word(p) ^ XXH_PRIME64_1, scan_word(p + 8) ^ hash);
}

/* Most keys have 16 to 64 bytes. For those, one multiplication for each 16 takes half of XXH3's time. */
static u32 hash_of(const void *key, size_t len)
{
	const char *p = key, *last;
	u64 hash = XXH_PRIME64_2 + len;

	if (len <= 16)
		return XXH3_64bits(key, len);
	for (last = p + len - 16; p < last; p += 16)
		hash = mix(hash, p);
	return mix(hash, last);
}

/* As HASH_FIND, which goes from each handle to its item and back, and calls memcmp(). */
__flatten __noinline void *map_find(const struct map *map, const void *key, size_t len)
{
	const UT_hash_table *table;
	UT_hash_handle *handle;
	u32 hash;

	if (!map->head)
		return NULL;
	table = map->head->hh.tbl;
	hash = hash_of(key, len);
	for (handle = table->buckets[hash & (table->num_buckets - 1)].hh_head; handle; handle = handle->hh_next)
		if (handle->hashv == hash && handle->keylen == len && scan_same(handle->key, key, len))
			return ((struct map_entry *)handle)->item;
	return NULL;
}

/* uthash lets chains grow to ten. Walking them is most of a look-up, so they are kept short. */
static void keep_sparse(UT_hash_table *table)
{
	int failed = 0;

	if (table->num_items > table->num_buckets / (table->num_items < SMALL_MAP ? 4 : 1))
		HASH_EXPAND_BUCKETS(hh, table, failed);
	(void)failed;
}

__noinline void *map_add(struct map *map, const void *key, size_t len, size_t offset, size_t size)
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

struct ranked {
	struct map_entry *entry;
	size_t rank;
};

static int compare_ranked(const void *left, const void *right, void *data)
{
	const struct ranked *a = left, *b = right;

	return (*(compare_fn *)data)(a->entry->item, b->entry->item) ?: COMPARE(a->rank, b->rank);
}

#define COMPARE_ENTRIES(a, b) compare((a)->item, (b)->item)

/* HASH_SORT needs no memory, but each of its passes over a long list misses the cache at every item. */
void map_sort(struct map *map, compare_fn compare)
{
	size_t count = map_count(map);
	struct ranked *list = count ? calloc(count, sizeof(*list)) : NULL;
	struct map_entry *entry = map->head;

	if (!list) {
		HASH_SORT(map->head, COMPARE_ENTRIES);
		return;
	}
	for (size_t i = 0; i < count; i++, entry = entry->hh.next)
		list[i] = (struct ranked){ entry, i };
	qsort_r(list, count, sizeof(*list), compare_ranked, &compare);

	for (size_t i = 0; i < count; i++) {
		list[i].entry->hh.prev = i ? list[i - 1].entry : NULL;
		list[i].entry->hh.next = i + 1 < count ? list[i + 1].entry : NULL;
	}
	map->head = list->entry;
	map->head->hh.tbl->tail = &list[count - 1].entry->hh;
	free(list);
}
