// SPDX-License-Identifier: GPL-2.0-or-later
#include <kbuffer.h>

#include "input/pages.h"

#define CACHE_LINE 64

void *pages_add_cursor(struct array *cursors, size_t size, void (*refill)(struct cursor *cursor))
{
	struct cursor *cursor = calloc(1, size);
	struct cursor **item = cursor ? array_add(cursors, sizeof(void *)) : NULL;

	if (!item) {
		free(cursor);
		return NULL;
	}
	cursor->refill = refill;
	*item = cursor;
	return cursor;
}

void pages_free_cursors(struct array *cursors)
{
	struct cursor **item;

	array_for_each(item, cursors) {
		if ((*item)->cleanup)
			(*item)->cleanup(*item);
		free(*item);
	}
	free(cursors->items);
}

static u64 page_state(const char *page, size_t long_size)
{
	u64 state = 0;

	memcpy(&state, page + sizeof(u64), long_size);
	return state;
}

s64 pages_missed_events(const char *page, size_t long_size)
{
	u64 state = page_state(page, long_size), count = 0;

	if (!(state & PAGE_MISSED_EVENTS))
		return 0;
	if (state & PAGE_MISSED_STORED)
		memcpy(&count, page + sizeof(u64) + long_size + (state & PAGE_USED_MASK), long_size);
	return (s64)count ?: -1;
}

/* Records must be walked in sequence, so without this the page's cache misses would not overlap. */
void pages_prefetch(const char *page, const char *end)
{
	for (; page < end; page += CACHE_LINE)
		__builtin_prefetch(page);
}

/*
 * Decodes the kernel's struct ring_buffer_event, as events/header_event describes it.
 * kbuffer_next_event() does the same, but would take a fifth of a report's time.
 */
bool pages_next_record(struct cursor *cursor)
{
	struct tep_record *record = &cursor->record;
	char *p = (char *)record->data + record->size;

	while (cursor->page_end - p >= 8) {
		u32 header, extra, type;
		u64 size;

		memcpy(&header, p, sizeof(header));
		memcpy(&extra, p + 4, sizeof(extra));
		type = header & (BIT(RECORD_TYPE_BITS) - 1);
		header >>= RECORD_TYPE_BITS;

		if (type == KBUFFER_TYPE_TIME_EXTEND || type == KBUFFER_TYPE_TIME_STAMP) {
			if (type == KBUFFER_TYPE_TIME_STAMP)
				record->ts &= ~0ULL << 59;
			record->ts += (u64)extra << RECORD_DELTA_BITS | header;
			p += 8;
			continue;
		}
		if (type == KBUFFER_TYPE_PADDING && !header)
			break;

		size = type && type != KBUFFER_TYPE_PADDING ? 4ULL * type : roundup((u64)extra, 4);
		p += 4;
		if (size < 4 || size > (u64)(cursor->page_end - p)) {
			cursor->damaged++;
			break;
		}
		record->ts += header;
		if (type != KBUFFER_TYPE_PADDING) {
			record->data = type ? p : p + 4;
			record->size = (int)(type ? size : size - 4);
			record->missed_events = 0;
			return true;
		}
		p += size;
	}
	return false;
}

bool pages_enter(struct cursor *cursor, const char *page, size_t page_size, size_t long_size)
{
	const char *start = page + sizeof(u64) + long_size;
	u64 state = page_state(page, long_size), used = state & PAGE_USED_MASK;

	if (used + (state & PAGE_MISSED_STORED ? long_size : 0) > (u64)(page + page_size - start)) {
		cursor->damaged++;
		return false;
	}
	cursor->page_end = start + used;
	memcpy(&cursor->record.ts, page, sizeof(u64));
	cursor->record.data = (char *)start;
	cursor->record.size = 0;
	pages_prefetch(page, cursor->page_end);
	if (!pages_next_record(cursor))
		return false;
	cursor->record.missed_events = pages_missed_events(page, long_size);
	return true;
}

struct cursor *pages_earliest(const struct array *cursors, u64 *until)
{
	struct cursor **item, *earliest = NULL;

	*until = UINT64_MAX;
	array_for_each(item, cursors) {
		struct cursor *cursor = *item;

		if (!cursor->record.data)
			continue;
		if (earliest)
			*until = MIN(*until, MAX(earliest->record.ts, cursor->record.ts));
		if (!earliest || cursor->record.ts < earliest->record.ts)
			earliest = cursor;
	}
	return earliest;
}

int pages_walk(const struct array *cursors, bool in_order, pages_visit_fn visit, void *data)
{
	struct cursor *cursor, **item;
	int err = 0;
	u64 until;

	while (!err && (cursor = pages_earliest(cursors, &until))) {
		do {
			err = visit(data, &cursor->record);
			pages_advance(cursor);
		} while (!err && cursor->record.data && (!in_order || cursor->record.ts <= until));
	}
	array_for_each(item, cursors)
		for (; (*item)->damaged; (*item)->damaged--)
			err = err ?: visit(data, NULL);
	return err;
}
