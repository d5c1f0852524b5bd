/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The message that accompanies a negative errno up to the command that prints it. */
#ifndef WHOCALLED_UTIL_ERROR_H
#define WHOCALLED_UTIL_ERROR_H

#include "util/types.h"

struct error {
	char text[1024];
};

/* Sets the text and returns @code. */
__printf(3, 4) int fail(struct error *error, int code, const char *format, ...);

/* The text that was set, or else strerror()'s. */
const char *error_text(const struct error *error, int code);

#endif /* WHOCALLED_UTIL_ERROR_H */
