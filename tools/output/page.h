/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the table and tree formats share: their columns, the title, the holds and the losses. */
#ifndef WHOCALLED_OUTPUT_PAGE_H
#define WHOCALLED_OUTPUT_PAGE_H

#include "output/format.h"
#include "output/grid.h"
#include "output/value_words.h"

/* Each value has these columns. */
enum value_column {
	VALUE_SUM_BEFORE, VALUE_SUM, VALUE_SUM_CHANGE, VALUE_LAST, VALUE_LEAST, VALUE_GREATEST,
	NR_VALUE_COLUMNS
};

enum page_column {
	COLUMN_COUNT, COLUMN_SHARE, COLUMN_BEFORE, COLUMN_AFTER, COLUMN_CHANGE,
	COLUMN_RATE_BEFORE, COLUMN_RATE_AFTER, COLUMN_RATE_CHANGE,
	COLUMN_EVENT, COLUMN_CALLER, COLUMN_MODULE, COLUMN_POLICY, COLUMN_OBJECT,
	COLUMN_TASK, COLUMN_PID, COLUMN_CPU, COLUMN_VALUE, COLUMN_DURATION,
	COLUMN_TOTAL_BEFORE, COLUMN_TOTAL, COLUMN_MEAN_BEFORE, COLUMN_MEAN, COLUMN_MIN, COLUMN_MAX,
	COLUMN_LABELS, COLUMN_VALUES,
	COLUMN_TASKS = COLUMN_VALUES + WC_MAX_VALUES * NR_VALUE_COLUMNS, COLUMN_CAUSE,
	NR_PAGE_COLUMNS
};

struct page {
	FILE *out;
	const struct report *report;
	const struct layout *layout;
	struct view view;		/* by the layout's keys */
	struct grid grid;
	struct grid_column columns[NR_PAGE_COLUMNS];
	struct phrase titles[NR_PAGE_COLUMNS];	/* of the columns that are named after a value */
	struct value_survey survey;
	const struct event *only;	/* if every row has the same event, which the title names */
	bool has_values;
	bool has_named_range;		/* some row has several names, and shows only two */
	size_t left_out;		/* rows past the limit */
};

/* The cells of a row, in the order of the columns. */
void page_counts(struct page *page, s64 after, s64 before);
void page_rates(struct page *page, const struct row *row);
void page_event(struct page *page, enum page_column column, const struct event *event);
void page_keys(struct page *page, const struct cell_key *key);
void page_details(struct page *page, const struct row *row);

/* The cells of durations and of values, which page_details() includes. @before may be NULL. */
void page_times(struct page *page, const struct tally *after, const struct tally *before);
void page_values(struct page *page, const struct row *row);

/* Gives the columns of values their titles, once the view is built. */
void page_survey_values(struct page *page);

/* Prints the histogram of the durations of each of the first rows that has several. */
int page_durations(FILE *out, const struct page *page);

/* Prints a title, the rows that @fill makes, any holds, and the losses. */
int page_write(FILE *out, const struct report *report, const struct layout *layout,
	       int (*fill)(struct page *page));

/*
 * Prints a line for each probe or watch that is not exact, for each reason that a probe lacks
 * calls, and for lost hand-offs.
 */
void page_inexact(FILE *out, const char *prefix, const struct report *report);

/* Prints a line of losses (two in a diff), and then the lines of page_inexact(). */
void page_losses(FILE *out, const char *prefix, const struct report *report);

/* Who holds what, and the totals by caller. */
int page_holds(FILE *out, const struct report *report, const struct layout *layout);

#endif /* WHOCALLED_OUTPUT_PAGE_H */
