/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A report's rows as JSON objects, so that JSON and CSV say the same under the same names. */
#ifndef WHOCALLED_OUTPUT_SHEET_H
#define WHOCALLED_OUTPUT_SHEET_H

#include <jansson.h>

#include "output/format.h"

struct sheet {
	const char *name;
	const char *const *columns;	/* the keys that its rows may have; ends with NULL */
};

struct sheet_writer {
	/* Each returns 0 or a negative errno. @row is only lent. begin may be NULL. */
	int (*begin)(struct sheet_writer *writer, const struct sheet *sheet);
	int (*row)(struct sheet_writer *writer, const struct sheet *sheet, json_t *row);
	FILE *out;
};

#define MAX_SHEETS 3

/* The sheets that a report has: "callers" or "changes", "holders" and "totals". */
size_t sheets_of(const struct report *report, const struct layout *layout,
		 const struct sheet *sheets[MAX_SHEETS]);

int sheets_write(struct sheet_writer *writer, const struct report *report,
		 const struct layout *layout);

/* A string of any bytes: those that are not UTF-8 are spelled \xHH. */
json_t *sheet_string(const char *text);

/* Its frames, innermost first. */
json_t *sheet_stack(const struct stack *stack);

#endif /* WHOCALLED_OUTPUT_SHEET_H */
