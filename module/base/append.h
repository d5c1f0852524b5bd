/* SPDX-License-Identifier: GPL-2.0-only */
/* Builds text in a buffer that is known to have room. Each returns the new end, with no NUL. */
#ifndef WC_BASE_APPEND_H
#define WC_BASE_APPEND_H

#include <linux/string.h>

static __always_inline char *wc_append_bytes(char *to, const char *text, size_t len)
{
	return memcpy(to, text, len) + len;
}

/* A macro, so that the length of a literal is a constant even with FORTIFY_SOURCE. */
#define wc_append(to, text) wc_append_bytes(to, text, strlen(text))

#endif
