// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/reading.h"

static error_t parse_option(int option, char *arg __maybe_unused, struct argp_state *state)
{
	struct reading *reading = state->input;

	if (option == ARGP_KEY_INIT)
		state->child_inputs[0] = reading;
	else if (option != ARGP_KEY_END)
		return ARGP_ERR_UNKNOWN;
	else if (reading->nr_paths != 2)
		argp_error(state, "name two files, BEFORE and AFTER");
	return 0;
}

static const struct argp diff_argp = {
	.parser = parse_option,
	.args_doc = "BEFORE AFTER",
	.doc = "Compare two inputs by caller, in counts and in calls a second. Offsets and compiler suffixes are ignored, so the two may come from different builds.",
	.children = (const struct argp_child []){ { &reading_argp, 0, "Input:", 1 }, {} },
};

static enum status read_side(struct reading *reading, enum side side, const char *path)
{
	enum status status;

	reading->report.side = side;
	status = reading_add(reading, path);
	return reading->nr_barren ? STATUS_FAILED : status;
}

enum status cmd_diff(int argc, char **argv)
{
	struct reading reading = { .report = { .is_diff = true, .names.merge_clones = true } };
	const struct report *report = &reading.report;
	enum status status;

	if (argp_parse(&diff_argp, argc, argv, 0, NULL, &reading))
		return STATUS_MISUSE;

	status = reading_begin(&reading) ?: read_side(&reading, SIDE_BEFORE, reading.paths[0]) ?:
		 read_side(&reading, SIDE_AFTER, reading.paths[1]);

	if (status == STATUS_OK && !map_count(&report->profile.cells) && holds_exist(&report->holds)) {
		complain("diff compares counts of calls, and these inputs have only holds");
		status = STATUS_FAILED;
	}
	return reading_end(&reading, status);
}
