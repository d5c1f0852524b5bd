/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A direct-mapped cache in front of a map whose keys are text, for the look-ups that every line of
 * a trace makes. Its hash reads only the ends of a key, since a collision costs only a map_find().
 */
#ifndef WHOCALLED_UTIL_MAP_CACHE_H
#define WHOCALLED_UTIL_MAP_CACHE_H

#include "util/map.h"
#include "util/scan.h"

#define MAP_CACHE_BITS 12

/* Zero it at first, and whenever items leave the map. */
struct map_cache {
	struct span keys[BIT(MAP_CACHE_BITS)];
};

static __always_inline struct span *map_cache_place(struct map_cache *cache, struct span key)
{
	const char *last;
	u64 hash = key.len;

	if (key.len < 8)
		return &cache->keys[hash_64(hash + ((u8)*key.at << 8) + ((u8)span_end(key)[-1] << 16), MAP_CACHE_BITS)];

	last = span_end(key) - 8;
	hash += scan_word(key.at) + hash_64(scan_word(last), 61);
	if (key.len >= 24)
		hash += hash_64(scan_word(last - 8), 62) + hash_64(scan_word(last - 16), 63);
	else if (key.len > 16)
		hash += hash_64(scan_word(last - 8), 62);
	return &cache->keys[hash_64(hash, MAP_CACHE_BITS)];
}

/* As map_find(). The key is at @offset in an item. */
static __always_inline void *map_cache_find(struct map_cache *cache, const struct map *map,
					    struct span key, size_t offset)
{
	struct span *place = key.len ? map_cache_place(cache, key) : NULL;
	char *item;

	if (place && place->len == key.len && scan_same(place->at, key.at, key.len))
		return (char *)place->at - offset;
	item = map_find(map, key.at, key.len);
	if (place && item)
		*place = (struct span){ item + offset, key.len };
	return item;
}

#endif /* WHOCALLED_UTIL_MAP_CACHE_H */
