/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records in the ring buffer pages of a trace.dat, which are walked in place. */
#ifndef WHOCALLED_INPUT_PAGES_H
#define WHOCALLED_INPUT_PAGES_H

#include <event-parse.h>

#include "util/array.h"
#include "util/ring_page.h"

/* A read position in one CPU's pages of one trace buffer. */
struct cursor {
	struct tep_record record;	/* the current one; at the end, its data is NULL */
	const char *page_end;		/* NULL if refill() hands out every record */
	int damaged;			/* the number of damaged pages that were skipped */
	/* Moves to the first record beyond the page. */
	void (*refill)(struct cursor *cursor);
	/* Optional. Frees what the cursor has allocated. */
	void (*cleanup)(struct cursor *cursor);
};

/* Adds a zeroed struct of @size bytes, which begins with a cursor, to an array of pointers. */
void *pages_add_cursor(struct array *cursors, size_t size, void (*refill)(struct cursor *cursor));
void pages_free_cursors(struct array *cursors);

/* Moves to the first record of a little-endian page, or returns false. */
bool pages_enter(struct cursor *cursor, const char *page, size_t page_size, size_t long_size);

/* Moves to the next record in the cursor's page, or returns false. */
bool pages_next_record(struct cursor *cursor);

/* How many events were dropped before a little-endian page, or -1 if some were and it has no count. */
s64 pages_missed_events(const char *page, size_t long_size);

/* Begins to bring a page into the cache. */
void pages_prefetch(const char *page, const char *end);

static inline void pages_advance(struct cursor *cursor)
{
	if (!cursor->page_end || !pages_next_record(cursor))
		cursor->refill(cursor);
}

/*
 * Returns the cursor with the earliest record, or NULL if all are at their ends. @until gets
 * the time of the second earliest.
 */
struct cursor *pages_earliest(const struct array *cursors, u64 *until);

/* @record is NULL for a page that is damaged. A result other than 0 ends the walk. */
typedef int (*pages_visit_fn)(void *data, struct tep_record *record);

/*
 * Visits every record of @cursors: in order of time if @in_order, and otherwise one
 * CPU after another, which is faster.
 */
int pages_walk(const struct array *cursors, bool in_order, pages_visit_fn visit, void *data);

#endif /* WHOCALLED_INPUT_PAGES_H */
