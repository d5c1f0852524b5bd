/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The text files of /proc and /sys. */
#ifndef WHOCALLED_KERNEL_FILE_H
#define WHOCALLED_KERNEL_FILE_H

#include <stdio.h>

#include "util/types.h"

/* @line has a NUL at @end, in place of its newline. A result other than 0 ends the walk. */
typedef int (*line_fn)(void *data, char *line, char *end);

int text_each_line(const char *text, size_t len, line_fn visit, void *data);
int file_each_line(const char *path, line_fn visit, void *data);

/*
 * The same, but may pass over lines that have none of @words in them. The list ends with NULL,
 * and @visit may shorten it.
 */
int file_each_line_with(const char *path, const char *const *words, line_fn visit, void *data);

/* Reads the start of a file and adds a NUL. Returns the length, or a negative errno. */
__printf(3, 4) int file_read(char *buffer, size_t size, const char *path_format, ...);

/* Whether the file can be read, and has @text in its first line. */
bool file_says(const char *path, const char *text);

#endif /* WHOCALLED_KERNEL_FILE_H */
