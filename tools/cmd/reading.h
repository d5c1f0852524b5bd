/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options and the steps of the commands that read files. */
#ifndef WHOCALLED_CMD_READING_H
#define WHOCALLED_CMD_READING_H

#include "cmd/output.h"
#include "input/input.h"
#include "util/array.h"

struct reading {
	struct report report;
	struct output output;
	char **paths;
	int nr_paths;

	struct input_options options;
	const char *kallsyms_path;
	struct kallsyms *kallsyms;
	struct array events, tasks, callers, skips;	/* storage for the filter's globs */

	int nr_barren;		/* inputs that had no callers */
	bool has_values;
	u32 found_fields, found_caller_fields;	/* as in struct input_result */
};

/* A child parser, whose input is a zeroed struct reading. It has output_argp's options too. */
extern const struct argp reading_argp;

/* Parses an option's value as the trace timestamp at which @filter ends. */
void option_until(struct argp_state *state, const char *option, const char *text, struct filter *filter);

enum status reading_begin(struct reading *reading);

/* Adds a file to the report, and says on standard error what is odd about it. */
enum status reading_add(struct reading *reading, const char *path);

/* Prints the report if @status is STATUS_OK, and frees everything. */
enum status reading_end(struct reading *reading, enum status status);

#endif /* WHOCALLED_CMD_READING_H */
