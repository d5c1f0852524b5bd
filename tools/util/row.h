/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The key=value rows of the module's files and hold events: see docs/formats.md. */
#ifndef WHOCALLED_UTIL_ROW_H
#define WHOCALLED_UTIL_ROW_H

#include <stdio.h>

#include "util/span.h"

#define MAX_ROW_FIELDS 96

/* How the row of stats begins that counts the lost hand-offs. */
#define PENDING_ROW "table=pending "

struct row_field {
	struct span key, value;
};

struct fields {
	struct row_field list[MAX_ROW_FIELDS];
	size_t count;
	u64 present;	/* a bit for each key, by a hash, so that most absent keys cost no search */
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

/* The same for a pid or a CPU. A number that cannot be one also gives @otherwise. */
static inline int fields_int_or(struct fields *fields, const char *key, int otherwise)
{
	s64 number = fields_number_or(fields, key, otherwise);

	return number < 0 || number > INT32_MAX ? otherwise : (int)number;
}

struct row_byte {
	char text[sizeof("\\xff")];
};

/* @byte as the module reads it: \xHH if it is a space, a backslash, not printable ASCII, or in @also. */
static inline struct row_byte row_escape(u8 byte, const char *also)
{
	struct row_byte spelled = { { (char)byte } };

	if (byte <= ' ' || byte > '~' || byte == '\\' || strchr(also, byte))
		snprintf(spelled.text, sizeof(spelled.text), "\\x%02x", byte);
	return spelled;
}

struct nth_key {
	char text[24];
};

/* The key of a probe's value @index, from 0: "sum", and then "sum2", "sum3" and "sum4". */
static inline struct nth_key nth_key(const char *stem, u32 index)
{
	struct nth_key key = {};

	*stpcpy(key.text, stem) = index ? '1' + index : '\0';
	return key;
}

/* The same with a @suffix, as in "sum2_before". */
static inline struct nth_key nth_suffixed_key(const char *stem, u32 index, const char *suffix)
{
	struct nth_key key = nth_key(stem, index);

	stpcpy(strchr(key.text, '\0'), suffix);
	return key;
}

#endif /* WHOCALLED_UTIL_ROW_H */
