/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Text that is printed into memory, again and again. */
#ifndef WHOCALLED_UTIL_TEXT_H
#define WHOCALLED_UTIL_TEXT_H

#include <stdio.h>
#include <stdlib.h>

/* Frees *@text, and returns a stream that becomes its new value when it is closed; or NULL. */
static inline FILE *text_rewrite(char **text, size_t *len)
{
	free(*text);
	*text = NULL;
	return open_memstream(text, len);
}

#endif /* WHOCALLED_UTIL_TEXT_H */
