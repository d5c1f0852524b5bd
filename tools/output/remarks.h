/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Sentences on a watch as a whole: what unloaded modules left, how much memory is explained, and
 * how the waiting for locks differs between the sides of a diff.
 */
#ifndef WHOCALLED_OUTPUT_REMARKS_H
#define WHOCALLED_OUTPUT_REMARKS_H

#include <stdio.h>

#include "model/report.h"

/* @text is not escaped. */
typedef int (*remark_fn)(void *data, const struct watch *watch, const char *text);

/* Stops at the first error of a visit, and returns it. */
int remarks_walk(const struct report *report, remark_fn visit, void *data);

/* Prints each on a line, and then an empty line if there were any. */
int remarks_print(FILE *out, const struct report *report);

#endif /* WHOCALLED_OUTPUT_REMARKS_H */
