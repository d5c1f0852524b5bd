/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Task names and symbols come from outside, and must stay text wherever they go. */
#ifndef WHOCALLED_OUTPUT_ESCAPE_H
#define WHOCALLED_OUTPUT_ESCAPE_H

#include <stdio.h>

/*
 * Prints @text with \xHH for each byte that is not UTF-8, that is part of a
 * control or of a character that reorders text, or that is in @also.
 */
void escape_print(FILE *out, const char *text, const char *also);

/* The same in a new string, or NULL if memory runs out. */
char *escape_copy(const char *text, const char *also);

/* The columns that escaped text takes in a terminal. */
size_t escape_width(const char *text);

#endif /* WHOCALLED_OUTPUT_ESCAPE_H */
