/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Searches of short text, 16 bytes at a time. On a field of a line, libc's functions spend longer
 * on the call and its setup than on the search. Nothing here reads outside the text.
 */
#ifndef WHOCALLED_UTIL_SCAN_H
#define WHOCALLED_UTIL_SCAN_H

#include <endian.h>

#include "util/span.h"

#define SCAN_BYTES 16

/* The compiler's vector: a comparison gives -1 in each byte for which it holds, and else 0. */
typedef signed char __attribute__((vector_size(SCAN_BYTES))) scan_t;

static __always_inline scan_t scan_load(const char *p)
{
	scan_t bytes;

	memcpy(&bytes, p, sizeof(bytes));
	return bytes;
}

/* Eight bytes, with the first one lowest. */
static __always_inline u64 scan_word(const void *p)
{
	u64 word;

	memcpy(&word, p, sizeof(word));
	return le64toh(word);
}

/* Bit N of the result is set if byte N of @matches is -1. */
static __always_inline u32 scan_bits(scan_t matches)
{
#ifdef __SSE2__
	return __builtin_ia32_pmovmskb128((char __attribute__((vector_size(SCAN_BYTES))))matches);
#else
	const u64 tops = 0x8080808080808080, gather = 0x0002040810204081;

	return (scan_word(&matches) & tops) * gather >> 56 |
	       (scan_word((char *)&matches + 8) & tops) * gather >> 56 << 8;
#endif
}

/* As !memcmp(). */
static __always_inline bool scan_same(const char *a, const char *b, size_t len)
{
	scan_t same;

	if (len < sizeof(u64))
		return !memcmp(a, b, len);
	if (len <= SCAN_BYTES)
		return scan_word(a) == scan_word(b) && scan_word(a + len - 8) == scan_word(b + len - 8);
	len -= SCAN_BYTES;
	same = (scan_load(a) == scan_load(b)) & (scan_load(a + len) == scan_load(b + len));
	for (size_t at = SCAN_BYTES; at < len; at += SCAN_BYTES)
		same &= scan_load(a + at) == scan_load(b + at);
	return scan_bits(same) == 0xffff;
}

/* As p + strcspn(), in text that has its NUL at @end. @stops must be a string literal. */
static __always_inline const char *scan_until(const char *p, const char *end, const char *stops)
{
	for (; end - p >= SCAN_BYTES; p += SCAN_BYTES) {
		scan_t bytes = scan_load(p), matches = {};

#pragma GCC unroll 8
		for (size_t i = 0; i < strlen(stops); i++)
			matches |= bytes == (signed char)stops[i];
		if (scan_bits(matches))
			return p + __builtin_ctz(scan_bits(matches));
	}
	return strlen(stops) > 1 ? p + strcspn(p, stops) : strchrnul(p, *stops);
}

/* As strstr(), in text that has its NUL at @end. @word must not be empty. */
static __always_inline const char *scan_find(const char *p, const char *end, const char *word)
{
	size_t len = strlen(word);
	const char *last;

	if (end - p < (ptrdiff_t)len + SCAN_BYTES - 1)
		return strstr(p, word);
	for (last = end - (len + SCAN_BYTES - 1);; p = MIN(p + SCAN_BYTES, last)) {
		u32 bits = scan_bits((scan_load(p) == (signed char)word[0]) &
				     (scan_load(p + len - 1) == (signed char)word[len - 1]));

		for (; bits; bits &= bits - 1)
			if (scan_same(p + __builtin_ctz(bits), word, len))
				return p + __builtin_ctz(bits);
		if (p == last)
			return NULL;
	}
}

/* Whether all of @text is printable ASCII. */
static inline bool scan_is_printable(struct span text)
{
	u32 others = 0;

	if (text.len < SCAN_BYTES) {
		for (size_t at = 0; at < text.len; at++)
			others |= (u8)(text.at[at] - ' ') > '~' - ' ';
		return !others;
	}
	for (size_t at = 0; at < text.len; at += SCAN_BYTES) {
		scan_t bytes = scan_load(text.at + MIN(at, text.len - SCAN_BYTES));

		others |= scan_bits((bytes < ' ') | (bytes > '~'));
	}
	return !others;
}

#endif /* WHOCALLED_UTIL_SCAN_H */
