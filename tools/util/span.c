// SPDX-License-Identifier: GPL-2.0-or-later
#include "util/span.h"

/* Each digit's value plus one, and 0 for any other byte. */
static const u8 hex_digits[256] = {
	['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
	['A'] = 11, 12, 13, 14, 15, 16,
	['a'] = 11, 12, 13, 14, 15, 16,
};

bool take_hex(const char **cursor, u64 *value)
{
	const char *p = *cursor;
	u64 n = 0;

	for (; hex_digits[(u8)*p]; p++)
		n = n << 4 | (hex_digits[(u8)*p] - 1);
	if (p == *cursor || p - *cursor > 16)
		return false;
	*cursor = p;
	*value = n;
	return true;
}

bool take_integer(const char **cursor, s64 *value)
{
	const char *p = *cursor;
	bool negative = take(&p, "-");
	u64 n = 0;

	if (take(&p, "0x") ? !take_hex(&p, &n) : !take_decimal(&p, &n) && !is_digit(*p))
		return false;
	/* Only a decimal number that is too long for take_decimal() is left to read. */
	for (; is_digit(*p); p++)
		if (__builtin_mul_overflow(n, 10, &n) || __builtin_add_overflow(n, *p - '0', &n))
			return false;
	*cursor = p;
	*value = (s64)(negative ? -n : n);
	return true;
}

s64 take_fraction(const char **cursor)
{
	static const s64 scale[] = {
		1000000000, 100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1,
	};
	const char *p = *cursor;
	size_t digits;
	s64 n = 0;

	for (digits = 0; digits < ARRAY_SIZE(scale) - 1 && is_digit(p[digits]); digits++)
		n = n * 10 + (p[digits] - '0');
	for (p += digits; is_digit(*p); p++)
		;
	*cursor = p;
	return n * scale[digits];
}

struct span span_split(struct span *rest, char separator)
{
	const char *stop = rest->at ? memchr(rest->at, separator, rest->len) : NULL;
	struct span piece = stop ? span_between(rest->at, stop) : *rest;

	*rest = stop ? span_between(stop + 1, span_end(*rest)) : (struct span){};
	return piece;
}

bool span_lists(struct span list, const char *item)
{
	for (const char *p = list.at, *end = span_end(list), *stop; p < end; p = stop + 1) {
		stop = memchr(p, ',', end - p) ?: end;
		if (span_is(span_between(p, stop), item))
			return true;
	}
	return false;
}

bool starts_with_any(const char *p, const char *const *texts)
{
	for (; *texts; texts++)
		if (!strncmp(p, *texts, strlen(*texts)))
			return true;
	return false;
}
