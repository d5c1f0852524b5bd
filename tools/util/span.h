/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Pieces of a line, and a cursor that moves along one. A take_*() function
 * moves the cursor only if it succeeds, and never passes the line's NUL.
 */
#ifndef WHOCALLED_UTIL_SPAN_H
#define WHOCALLED_UTIL_SPAN_H

#include <string.h>

#include "util/types.h"

#define DIGITS "0123456789"

struct span {
	const char *at;
	size_t len;
};

static inline struct span span_between(const char *start, const char *end)
{
	return (struct span){ start, end - start };
}

static inline struct span span_of(const char *text)
{
	return (struct span){ text, strlen(text) };
}

static inline const char *span_end(struct span span)
{
	return span.at + span.len;
}

static inline bool span_is(struct span span, const char *text)
{
	return span.len == strlen(text) && !memcmp(span.at, text, span.len);
}

static inline bool span_starts(struct span span, const char *text)
{
	return span.len >= strlen(text) && !memcmp(span.at, text, strlen(text));
}

static inline bool span_has(struct span span, const char *text)
{
	return memmem(span.at, span.len, text, strlen(text));
}

/* Takes what comes before @separator off @rest. After the last piece, the result's .at is NULL. */
struct span span_split(struct span *rest, char separator);

/* Whether @item is in the comma-separated @list. */
bool span_lists(struct span list, const char *item);

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* Whether @c can be part of a symbol's or an event's name. */
static inline bool is_name_char(char c)
{
	return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) ||
	       c == '_' || c == '.' || c == '$';
}

static inline const char *skip_spaces(const char *p)
{
	while (*p == ' ')
		p++;
	return p;
}

/* @span less the spaces at its end. */
static inline struct span span_trim_end(struct span span)
{
	while (span.len && span_end(span)[-1] == ' ')
		span.len--;
	return span;
}

static inline const char *skip_name(const char *p)
{
	while (is_name_char(*p))
		p++;
	return p;
}

static __always_inline bool take(const char **cursor, const char *text)
{
	size_t len = strlen(text);

	/* With a string literal, unrolling turns this into a few comparisons. */
#pragma GCC unroll 16
	for (size_t i = 0; i < len; i++)
		if ((*cursor)[i] != text[i])
			return false;
	*cursor += len;
	return true;
}

static __always_inline bool starts_with(const char *p, const char *text)
{
	return take(&p, text);
}

/* @texts ends with NULL. */
bool starts_with_any(const char *p, const char *const *texts);

/* Up to 19 digits, which cannot overflow. */
static inline bool take_decimal(const char **cursor, u64 *value)
{
	const char *p = *cursor;
	u64 n = 0;

	while (is_digit(*p))
		n = n * 10 + (*p++ - '0');
	if (p == *cursor || p - *cursor > 19)
		return false;
	*cursor = p;
	*value = n;
	return true;
}

/* Up to 16 digits, with no prefix. */
bool take_hex(const char **cursor, u64 *value);

/* Signed decimal, or 0x and hex. Unsigned numbers of 2^63 and more wrap. */
bool take_integer(const char **cursor, s64 *value);

/* The digits after a decimal point, as nanoseconds. */
s64 take_fraction(const char **cursor);

#endif /* WHOCALLED_UTIL_SPAN_H */
