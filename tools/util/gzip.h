/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Includes zlib for the code that inflates input, and writes gzip output. */
#ifndef WHOCALLED_UTIL_GZIP_H
#define WHOCALLED_UTIL_GZIP_H

#include <stdio.h>
#include <zlib.h>

/* Write errors stay in @out's error flag, for the caller to check. */
int gzip_write(FILE *out, const void *bytes, size_t len);

#endif /* WHOCALLED_UTIL_GZIP_H */
