/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A growing array of one type. A zeroed array is empty; free(array.items) ends it. */
#ifndef WHOCALLED_UTIL_ARRAY_H
#define WHOCALLED_UTIL_ARRAY_H

#include <stdlib.h>
#include <string.h>

#include "util/types.h"

struct array {
	void *items;
	size_t count;
	size_t room;
};

/* Adds a zeroed item, and may move the others. Returns NULL if memory runs out. */
static inline void *array_add(struct array *array, size_t size)
{
	if (array->count == array->room) {
		size_t room = MAX(4, 2 * array->room);
		void *items = reallocarray(array->items, room, size);

		if (!items)
			return NULL;
		array->items = items;
		array->room = room;
	}
	return memset((char *)array->items + size * array->count++, 0, size);
}

static inline void array_sort(struct array *array, size_t size, compare_fn compare)
{
	if (array->count)
		qsort(array->items, array->count, size, compare);
}

#define array_for_each(item, array)						\
	for ((item) = (array)->items;						\
	     (item) && (item) < (typeof(item))(array)->items + (array)->count; (item)++)

#endif /* WHOCALLED_UTIL_ARRAY_H */
