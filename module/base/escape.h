/* SPDX-License-Identifier: GPL-2.0-only */
/* Escapes untrusted text, such as a task's name, so that it cannot forge a field or a row. */
#ifndef WC_BASE_ESCAPE_H
#define WC_BASE_ESCAPE_H

#include <linux/types.h>

#define WC_ESCAPE_FIELD	" =;\\"
#define WC_ESCAPE_PROSE	"\\"

/* The buffer size that @len bytes need if all are escaped, including the NUL. */
#define WC_ESCAPED_SIZE(len) (4 * (len) + 1)

/**
 * wc_escape() - Copy a string, writing control characters as \xHH
 * @out: the destination, which is always NUL-terminated
 * @size: the size of @out, at least 1; the copy is truncated to fit
 * @text: the source
 * @len: the most bytes to read from @text; a NUL ends it sooner
 * @also: other bytes to escape, such as WC_ESCAPE_FIELD
 *
 * Context: Any.
 * Return: The length of the string in @out.
 */
size_t wc_escape(char *out, size_t size, const char *text, size_t len, const char *also);

#endif
