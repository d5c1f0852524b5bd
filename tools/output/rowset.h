/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A report's rows as JSON objects, so that JSON and CSV say the same under the same names. */
#ifndef WHOCALLED_OUTPUT_ROWSET_H
#define WHOCALLED_OUTPUT_ROWSET_H

#include <jansson.h>

#include "output/tables.h"

struct rowset {
	const char *name;
	const char *const *columns;	/* the keys that its rows may have; ends with NULL */
};

struct rowset_writer {
	/* Each returns 0 or a negative errno. @row is only lent. begin may be NULL. */
	int (*begin)(struct rowset_writer *writer, const struct rowset *rowset);
	int (*row)(struct rowset_writer *writer, const struct rowset *rowset, json_t *row);
	FILE *out;
};

#define MAX_ROWSETS 3

/* The rowsets that a report has: "callers" or "changes", "holders" and "totals". */
size_t rowsets_of(const struct report *report, const struct layout *layout,
		  const struct rowset *rowsets[MAX_ROWSETS]);

int rowsets_write_tables(struct rowset_writer *writer, const struct tables *tables);

/* Builds the tables, writes them, and frees them. */
int rowsets_write(struct rowset_writer *writer, const struct report *report,
		  const struct layout *layout);

/* The keys that a row of any rowset has if it was made in an interrupt, or has a cause. */
extern const char *const interrupt_columns[], *const cause_columns[];

/* Adds the keys of @task, which may be an interrupt, or of @cause, to @json. Either may be NULL. */
int rowset_put_task(json_t *json, const struct task *task, int pid);
int rowset_put_cause(json_t *json, const struct cause *cause, unsigned int by);

/* A string of any bytes: those that are not UTF-8 are spelled \xHH. */
json_t *rowset_string(const char *text);

/* Its frames, innermost first. */
json_t *rowset_stack(const struct stack *stack);

#endif /* WHOCALLED_OUTPUT_ROWSET_H */
