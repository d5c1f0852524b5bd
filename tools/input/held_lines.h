/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A task's name can contain newlines, so short lines are held back until the next shows what they are. */
#ifndef WHOCALLED_INPUT_HELD_LINES_H
#define WHOCALLED_INPUT_HELD_LINES_H

#include "input/reader.h"
#include "input/stream.h"

#define TASK_COMM_LEN 16

struct held_lines {
	char text[TASK_COMM_LEN + 1];
	size_t len;
	s64 first, count;	/* of those that are not blank */
};

/* Appends a line with its trailing spaces. Returns false if it does not fit. */
bool held_lines_add(struct held_lines *held, const struct line *line);

/* Counts them as unread. */
void held_lines_drop(struct held_lines *held, struct reader *reader);

/* Returns the held lines and @line as one new string, or NULL if memory runs out. */
char *held_lines_join(const struct held_lines *held, const struct line *line);

#endif /* WHOCALLED_INPUT_HELD_LINES_H */
