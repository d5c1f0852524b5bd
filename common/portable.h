/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The code in this folder is compiled into both the module and the tool. It may use only these. */
#ifndef WHOCALLED_PORTABLE_H
#define WHOCALLED_PORTABLE_H

#ifdef __KERNEL__
#include <linux/string.h>
#else
#include <stdbool.h>
#include <string.h>
#endif
#include <linux/types.h>

/* Part of a longer text, with no NUL of its own. */
struct wc_slice {
	const char *text;
	size_t len;
};

static inline bool wc_slice_is(struct wc_slice a, struct wc_slice b)
{
	return a.len == b.len && !memcmp(a.text, b.text, a.len);
}

/* The value of a hex digit, or a number past any byte. */
static inline unsigned int wc_hex_digit(char c)
{
	if (c >= '0' && c <= '9')
		return c - '0';
	c |= 'a' - 'A';
	return c >= 'a' && c <= 'f' ? c - 'a' + 10 : 0x100;
}

#endif
