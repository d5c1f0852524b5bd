/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The output options (--by, --format, -o, ...) of every command that prints a report. */
#ifndef WHOCALLED_CMD_OUTPUT_H
#define WHOCALLED_CMD_OUTPUT_H

#include <argp.h>

#include "cmd/lines.h"
#include "output/format.h"
#include "util/outfile.h"

struct output {
	const struct format *format;
	struct layout layout;
	bool has_by;		/* the user gave --by */
	bool has_own_keys;	/* --by had no "+", so it replaces the default keys */
	bool has_limit;
	const char *path;
	struct outfile file;
	struct line_options lines;
};

/* A child parser, whose input is a zeroed struct output. */
extern const struct argp output_argp;

/*
 * Call before anything is added to @report: it tells the report what to keep,
 * and opens the file, so that a long run does not end in a bad path.
 */
enum status output_begin(struct output *output, struct report *report);

/* Writes the report if @status is STATUS_OK, and otherwise leaves any old file alone. */
enum status output_end(struct output *output, const struct report *report, enum status status);

/*
 * Parses an option's value as a number from 0 to @most, or prints a message and exits with
 * status 2.
 */
u64 option_number(struct argp_state *state, const char *option, const char *text, u64 most);

/*
 * Appends the comma-separated @list to @globs, and returns all of them as a NULL-terminated
 * array.
 */
char **option_globs(struct argp_state *state, struct array *globs, char *list);

/* Says what to do about each watch whose table filled. output_end() includes it. */
void output_advise(const struct report *report);

#endif /* WHOCALLED_CMD_OUTPUT_H */
