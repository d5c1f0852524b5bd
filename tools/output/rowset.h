/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A report's rows as JSON objects, so that JSON and CSV say the same under the same names. */
#ifndef WHOCALLED_OUTPUT_ROWSET_H
#define WHOCALLED_OUTPUT_ROWSET_H

#include <jansson.h>

#include "output/format.h"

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

int rowsets_write(struct rowset_writer *writer, const struct report *report,
		  const struct layout *layout);

/* A string of any bytes: those that are not UTF-8 are spelled \xHH. */
json_t *rowset_string(const char *text);

/* Its frames, innermost first. */
json_t *rowset_stack(const struct stack *stack);

#endif /* WHOCALLED_OUTPUT_ROWSET_H */
