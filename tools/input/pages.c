// SPDX-License-Identifier: GPL-2.0-or-later
#ifdef HAVE_HOST_LIBS

#include <kbuffer.h>

#include "input/join.h"
#include "input/pages.h"
#include "util/array.h"

/* Pages are a multiple of this. Asked for a page's unused end, the library gives the next page. */
#define PAGE_GRAIN 4096
#define CACHE_LINE 64

/* The library gives no record for a damaged page, as at the end. So many are tried past it. */
#define MAX_DAMAGED_RUN 64

/* A place in one CPU's part of one buffer. */
struct cursor {
	struct tracecmd_input *buffer;
	struct kbuffer *kbuffer;	/* NULL if the library must hand out every record */
	struct tep_record *lent;	/* the library's, which keeps its page in memory */
	struct tep_record record;	/* the current one; at the end, its data is NULL */
	const char *page_end;
	u64 next_page;
	int damaged;			/* pages that were passed over, and not yet reported */
};

static void borrow(struct cursor *cursor, struct tep_record *record)
{
	tracecmd_free_record(cursor->lent);
	cursor->lent = record;
	if (record)
		cursor->record = *record;
	else
		cursor->record.data = NULL;
}

/* Fails if the kbuffer does not see what the library does, as when that converts timestamps. */
static bool load_page(struct cursor *cursor)
{
	const struct tep_record *first = cursor->lent;
	u64 within = first->offset % PAGE_GRAIN, used, time;
	char *page = (char *)first->data - (first->record_size - first->size) - within;

	if (kbuffer_load_subbuffer(cursor->kbuffer, page))
		return false;
	used = kbuffer_start_of_data(cursor->kbuffer) + kbuffer_subbuffer_size(cursor->kbuffer);
	cursor->page_end = page + used;
	/* Each record says where the next is, so the misses would otherwise come one by one. */
	for (u64 at = 0; at < used; at += CACHE_LINE)
		__builtin_prefetch(page + at);
	cursor->next_page = first->offset - within + roundup(used, PAGE_GRAIN);
	return kbuffer_read_event(cursor->kbuffer, &time) == first->data && time == first->ts &&
	       first->size >= 0 && first->size <= cursor->page_end - (char *)first->data;
}

static void next_page(struct cursor *cursor)
{
	int cpu = cursor->record.cpu;

	for (int tries = 0; tries < MAX_DAMAGED_RUN; tries++, cursor->next_page += PAGE_GRAIN) {
		u64 offset = cursor->next_page;

		borrow(cursor, tracecmd_read_at(cursor->buffer, offset, NULL));
		if (!cursor->lent)
			continue;
		if (cursor->lent->cpu != cpu || cursor->lent->offset < offset)
			break;
		if (load_page(cursor)) {
			cursor->damaged += tries;
			return;
		}
		cursor->next_page = offset;
	}
	borrow(cursor, NULL);
}

/*
 * Moves to the next record in the page: see struct ring_buffer_event in the
 * kernel. kbuffer_next_event() does the same, at a fifth of a report's time.
 */
static bool next_in_page(struct cursor *cursor)
{
	struct tep_record *record = &cursor->record;
	char *p = (char *)record->data + record->size;

	while (cursor->page_end - p >= 8) {
		u32 header, extra, type;
		u64 size;

		memcpy(&header, p, sizeof(header));
		memcpy(&extra, p + 4, sizeof(extra));
		type = header & 0x1f;
		header >>= 5;

		if (type == KBUFFER_TYPE_TIME_EXTEND || type == KBUFFER_TYPE_TIME_STAMP) {
			if (type == KBUFFER_TYPE_TIME_STAMP)
				record->ts &= ~0ULL << 59;
			record->ts += (u64)extra << 27 | header;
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

static void advance(struct cursor *cursor)
{
	if (!cursor->kbuffer)
		borrow(cursor, tracecmd_read_data(cursor->buffer, cursor->record.cpu));
	else if (!next_in_page(cursor))
		next_page(cursor);
}

static int add_cursors(struct array *cursors, struct tracecmd_input *buffer)
{
	struct tep_handle *tep = tracecmd_get_tep(buffer);
	size_t first = cursors->count;
	bool by_page = !tep_is_file_bigendian(tep) && !tep_is_bigendian();

	for (int cpu = 0; cpu < MIN(tep_get_cpus(tep), MAX_CPUS); cpu++) {
		struct cursor *cursor = array_add(cursors, sizeof(*cursor));

		if (!cursor)
			return -ENOMEM;
		cursor->buffer = buffer;
		cursor->kbuffer = tep_kbuffer(tep);
		borrow(cursor, tracecmd_read_data(buffer, cpu));
		by_page = by_page && cursor->kbuffer && (!cursor->lent || load_page(cursor));
	}

	/* Reading by page moves the library's own places, so a buffer cannot mix the two ways. */
	for (size_t i = first; i < cursors->count && !by_page; i++) {
		struct cursor *cursor = (struct cursor *)cursors->items + i;

		kbuffer_free(cursor->kbuffer);
		cursor->kbuffer = NULL;
	}
	return 0;
}

/* Returns the cursor that is furthest behind. @until gets the time of the runner-up. */
static struct cursor *find_earliest(const struct array *cursors, u64 *until)
{
	struct cursor *cursor, *earliest = NULL;

	*until = UINT64_MAX;
	array_for_each(cursor, cursors) {
		if (!cursor->record.data)
			continue;
		if (earliest)
			*until = MIN(*until, MAX(earliest->record.ts, cursor->record.ts));
		if (!earliest || cursor->record.ts < earliest->record.ts)
			earliest = cursor;
	}
	return earliest;
}

int pages_walk(struct tracecmd_input **buffers, int count, bool in_order, pages_visit_fn visit,
	       void *data)
{
	struct array cursors = {};
	struct cursor *cursor;
	int err = 0;
	u64 until;

	for (int i = 0; i < count; i++)
		err = err ?: add_cursors(&cursors, buffers[i]);

	while (!err && (cursor = find_earliest(&cursors, &until))) {
		do {
			err = visit(data, &cursor->record);
			advance(cursor);
			for (; cursor->damaged; cursor->damaged--)
				err = err ?: visit(data, NULL);
		} while (!err && cursor->record.data && (!in_order || cursor->record.ts <= until));
	}

	array_for_each(cursor, &cursors) {
		borrow(cursor, NULL);
		kbuffer_free(cursor->kbuffer);
	}
	free(cursors.items);
	return err;
}

#endif /* HAVE_HOST_LIBS */
