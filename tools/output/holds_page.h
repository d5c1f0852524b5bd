/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the text tables of holders, waiters and totals share. */
#ifndef WHOCALLED_OUTPUT_HOLDS_PAGE_H
#define WHOCALLED_OUTPUT_HOLDS_PAGE_H

#include "model/holders.h"
#include "output/page.h"

struct holds_page {
	FILE *out;
	const struct report *report;
	const struct layout *layout;
	struct map links;	/* see chains.h */
};

/* Begins a heading with the name of @source, if there are several. */
void holds_page_source(const struct holds_page *page, const struct source *source);

/* Fills a cell with @module, or "vmlinux" for "". Does nothing if @module is NULL. */
void holds_page_module(struct grid *grid, size_t column, const char *module);

/* Fills the caller's column and the next three: those of the module, the task and the process. */
void holds_page_holder(struct grid *grid, size_t column, const struct holder_row *row);

/* Prints a table, and how many of its @rows were past @limit. */
int holds_page_table(FILE *out, struct grid *grid, size_t rows, size_t limit);

/* Prints the cycles among the waits for locks. */
void holds_page_cycles(const struct holds_page *page);

/* Prints the waiters of one watch in one input, and advances *@row past them. */
int holds_page_locks(const struct holds_page *page, const struct holder_row **row);

/* Prints the totals of one watch, and advances *@total past them. */
int holds_page_totals(const struct holds_page *page, const struct total **total);

#endif /* WHOCALLED_OUTPUT_HOLDS_PAGE_H */
