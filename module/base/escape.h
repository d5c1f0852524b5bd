/* SPDX-License-Identifier: GPL-2.0-only */
/* Keeps text from outside, such as a task's name, from forging a field or a row. */
#ifndef WC_BASE_ESCAPE_H
#define WC_BASE_ESCAPE_H

#include <linux/types.h>

#define WC_ESCAPE_FIELD	" =;\\"
#define WC_ESCAPE_PROSE	"\\"

/* The most that @len bytes can become, with the NUL. */
#define WC_ESCAPED_SIZE(len) (4 * (len) + 1)

/*
 * Any context. Copies at most @len bytes of @text to @out, with controls and the
 * bytes in @also as \xHH. Stops where @size runs out, and returns the length.
 */
size_t wc_escape(char *out, size_t size, const char *text, size_t len, const char *also);

#endif
