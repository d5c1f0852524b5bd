/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the table and tree formats share: their columns, the title, the holds and the losses. */
#ifndef WHOCALLED_OUTPUT_PAGE_H
#define WHOCALLED_OUTPUT_PAGE_H

#include "output/format.h"
#include "output/grid.h"

enum page_column {
	COLUMN_COUNT, COLUMN_SHARE, COLUMN_BEFORE, COLUMN_AFTER, COLUMN_CHANGE,
	COLUMN_RATE_BEFORE, COLUMN_RATE_AFTER, COLUMN_RATE_CHANGE,
	COLUMN_EVENT, COLUMN_CALLER, COLUMN_MODULE, COLUMN_POLICY, COLUMN_OBJECT,
	COLUMN_TASK, COLUMN_PID, COLUMN_CPU, COLUMN_VALUE,
	COLUMN_SUM_BEFORE, COLUMN_SUM, COLUMN_SUM_CHANGE,
	COLUMN_LAST, COLUMN_LEAST, COLUMN_GREATEST, COLUMN_TASKS, COLUMN_CAUSE,
	NR_PAGE_COLUMNS
};

struct page {
	const struct report *report;
	const struct layout *layout;
	struct view view;		/* by the layout's keys */
	struct grid grid;
	const struct event *only;	/* if every row has the same event, which the title names */
	bool has_values;
	size_t left_out;		/* rows past the limit */
};

/* The cells of a row, in the order of the columns. */
void page_counts(struct page *page, s64 after, s64 before);
void page_rates(struct page *page, const struct row *row);
void page_event(struct page *page, enum page_column column, const struct event *event);
void page_keys(struct page *page, const struct cell_key *key);
void page_details(struct page *page, const struct row *row);

/* Prints a title, the rows that @fill makes, any holds, and the losses. */
int page_write(FILE *out, const struct report *report, const struct layout *layout,
	       int (*fill)(struct page *page));

/* Prints a line for each probe or watch that is not exact, and one for lost hand-offs. */
void page_inexact(FILE *out, const char *prefix, const struct report *report);

/* Prints a line of losses (two in a diff), and then the lines of page_inexact(). */
void page_losses(FILE *out, const char *prefix, const struct report *report);

/* Who holds what, and the totals by caller. */
int page_holds(FILE *out, const struct report *report, const struct layout *layout);

#endif /* WHOCALLED_OUTPUT_PAGE_H */
