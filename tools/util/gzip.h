/* SPDX-License-Identifier: GPL-2.0-or-later */
/* zlib, for those who inflate a stream, and a way to write gzip. */
#ifndef WHOCALLED_UTIL_GZIP_H
#define WHOCALLED_UTIL_GZIP_H

#include <stdio.h>
#include <zlib.h>

/* Errors of @out are left in it. */
int gzip_write(FILE *out, const void *bytes, size_t len);

#endif /* WHOCALLED_UTIL_GZIP_H */
