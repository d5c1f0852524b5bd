/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records in the ring buffer pages of a trace.dat, which are walked in place. */
#ifndef WHOCALLED_INPUT_PAGES_H
#define WHOCALLED_INPUT_PAGES_H

#include <event-parse.h>

#include "util/array.h"

/*
 * A page begins with a timestamp, and then a long that has the number of bytes in use
 * and these flags: see struct buffer_data_page in the kernel.
 */
#define PAGE_MISSED_EVENTS	BIT(31)		/* events were dropped before this page */
#define PAGE_MISSED_STORED	BIT(30)		/* the number dropped follows the last record */
#define PAGE_USED_MASK		(BIT(27) - 1)

/* A read position in one CPU's pages of one trace buffer. */
struct cursor {
	struct tep_record record;	/* the current one; at the end, its data is NULL */
	const char *page_end;		/* NULL if refill() hands out every record */
	int damaged;			/* the number of damaged pages that were skipped */
	/* Moves to the first record beyond the page. */
	void (*refill)(struct cursor *cursor);
};

/* Adds a zeroed struct of @size bytes, which begins with a cursor, to an array of pointers. */
void *pages_add_cursor(struct array *cursors, size_t size, void (*refill)(struct cursor *cursor));
void pages_free_cursors(struct array *cursors);

/* Moves to the next record in the cursor's page, or returns false. */
bool pages_next_record(struct cursor *cursor);

/* How many events were dropped before a little-endian page, or -1 if some were and it has no count. */
s64 pages_missed_events(const char *page, size_t long_size);

/* Begins to bring a page into the cache. */
void pages_prefetch(const char *page, const char *end);

/* @record is NULL for a page that is damaged. A result other than 0 ends the walk. */
typedef int (*pages_visit_fn)(void *data, struct tep_record *record);

/*
 * Visits every record of @cursors: in order of time if @in_order, and otherwise one
 * CPU after another, which is faster.
 */
int pages_walk(const struct array *cursors, bool in_order, pages_visit_fn visit, void *data);

#endif /* WHOCALLED_INPUT_PAGES_H */
