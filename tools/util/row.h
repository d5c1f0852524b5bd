/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The key=value rows of the module's files and hold events: see docs/formats.md. */
#ifndef WHOCALLED_UTIL_ROW_H
#define WHOCALLED_UTIL_ROW_H

#include "util/span.h"

#define MAX_ROW_FIELDS 64

/* How the row of stats begins that counts the lost hand-offs. */
#define PENDING_ROW "table=pending "

struct row_field {
	struct span key, value;
};

struct fields {
	struct row_field list[MAX_ROW_FIELDS];
	size_t count;
	bool invalid;	/* something that was asked for is missing, or is not a number */
};

/*
 * Splits a line, and undoes \xHH in place. caller=, stack= and reason= keep
 * their spaces. Returns false if the line is not a row.
 */
bool fields_parse(struct fields *fields, char *line, char *end);

/* Returns the value of @key, or a span whose .at is NULL if there is no such key. */
struct span fields_find(const struct fields *fields, const char *key);

/* These two set fields->invalid if there is no such key. */
struct span fields_text(struct fields *fields, const char *key);
s64 fields_number(struct fields *fields, const char *key);

s64 fields_number_or(struct fields *fields, const char *key, s64 otherwise);

#endif /* WHOCALLED_UTIL_ROW_H */
