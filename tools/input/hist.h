/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The file of a hist trigger. An entry has a line of its own, unless a stack is one of its keys:
 *
 *   { call_site: [ffffffff81234567] f+0x1f/0x30 } hitcount:  3  bytes_req:  96
 *   { stacktrace:
 *            f+0x1f/0x30
 *   , common_pid: sh  [  202]} hitcount:  3
 */
#ifndef WHOCALLED_INPUT_HIST_H
#define WHOCALLED_INPUT_HIST_H

#include "input/reader.h"

struct hist {
	int number;		/* of the histogram, from 1; or 0 before any header or entry */
	bool has_hex_sums;	/* which look like decimal numbers */
	struct slot *slot;	/* of the entry whose stack is being read, or NULL */
	s64 line;		/* where that entry began, for the caller to keep */
};

/* Notes a comment, which may be a histogram's header. */
void hist_read_comment(struct hist *hist, const char *p);

/* Whether @p is a line for hist_read_line(). */
bool hist_has_line(const struct hist *hist, const char *p, const char *end);
int hist_read_line(struct hist *hist, struct reader *reader, const char *p, const char *end);

/* Forgets an entry that did not end, and so has no count. Returns whether there was one. */
bool hist_drop_entry(struct hist *hist);

#endif /* WHOCALLED_INPUT_HIST_H */
