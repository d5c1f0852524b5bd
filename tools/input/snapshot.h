/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Rows of the module's own: the lines of callers, holders, totals and stats, in
 * any order, and its hold events. Each function returns -EBADMSG for a line
 * that it cannot read, and -ENODATA for one that was cut.
 */
#ifndef WHOCALLED_INPUT_SNAPSHOT_H
#define WHOCALLED_INPUT_SNAPSHOT_H

#include "input/reader.h"

bool snapshot_is_row(const char *line);
int snapshot_read_row(struct reader *reader, char *line, char *end);

/* Reads "# whocalled 1" and the like, and passes over any other comment. */
int snapshot_read_comment(struct reader *reader, char *line, char *end);

int snapshot_read_hold_event(struct reader *reader, const struct origin *origin,
			     char *text, char *end);

#endif /* WHOCALLED_INPUT_SNAPSHOT_H */
