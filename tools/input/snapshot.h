/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Rows of the module's own: the lines of callers, holders, totals and stats, in
 * any order. Each function returns -EBADMSG for a line that it cannot read, and
 * -ENODATA for one that was cut.
 */
#ifndef WHOCALLED_INPUT_SNAPSHOT_H
#define WHOCALLED_INPUT_SNAPSHOT_H

#include "input/reader.h"
#include "util/row.h"

bool snapshot_is_row(const char *line);
int snapshot_read_row(struct reader *reader, char *line, char *end);

/* Reads "# whocalled 1" and the like, and passes over any other comment. */
int snapshot_read_comment(struct reader *reader, char *line, char *end);

/*
 * The parts of rows that events have too. The first two also fail if a field that was read
 * earlier was invalid.
 */
int snapshot_read_holder(struct reader *reader, struct fields *fields, struct origin origin,
			 struct holder *holder);

/* Fills @hold, with its object, from a holders row that was true at @time. */
int snapshot_read_hold(struct reader *reader, struct fields *fields, bool recorded, s64 time,
		       struct hold *hold);

/* Keeps a hold that has a setting, to be imposed on its object once the input has been read. */
int snapshot_keep_setting(struct reader *reader, const struct hold *hold);

/* Sets *@text to the value of @key, if the row has one. */
int snapshot_keep_text(struct reader *reader, struct fields *fields, const char *key, const char **text);

/* A row of stats is from the start of a recording, or else is as late as the rest of its input. */
enum stats_time { STATS_OPENING, STATS_FINAL };

int snapshot_read_stats(struct reader *reader, struct fields *fields, enum stats_time when);

#endif /* WHOCALLED_INPUT_SNAPSHOT_H */
