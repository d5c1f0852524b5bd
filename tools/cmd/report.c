// SPDX-License-Identifier: GPL-2.0-or-later
#include <unistd.h>

#include "cmd/reading.h"

enum { OPT_AT = 0x100 };

static const struct argp_option options[] = {
	{ "at", OPT_AT, "TIME", 0, "Show who held what at this timestamp, from hold events", 0 },
	{}
};

static error_t parse_option(int option, char *arg, struct argp_state *state)
{
	static char *standard_input = "-";
	struct reading *reading = state->input;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = reading;
		break;
	case OPT_AT:
		option_until(state, "--at", arg, &reading->report.filter);
		reading->output.layout.holds_only = true;
		break;
	case ARGP_KEY_END:
		if (reading->nr_paths)
			break;
		if (isatty(STDIN_FILENO))
			argp_error(state, "name a file, or - for standard input");
		reading->paths = &standard_input;
		reading->nr_paths = 1;
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

static const struct argp report_argp = {
	.options = options,
	.parser = parse_option,
	.args_doc = "[FILE... | -]",
	.doc = "Sum up by caller: ftrace text, a kernel log, perf script's text, a hist trigger, a trace.dat, or saved callers, holders and totals files. Several files are merged. On a live pipe, Ctrl-C prints the report.",
	.children = (const struct argp_child []){ { &reading_argp, 0, "Input:", 1 }, {} },
};

enum status cmd_report(int argc, char **argv)
{
	struct reading reading = {};
	enum status status;

	if (argp_parse(&report_argp, argc, argv, 0, NULL, &reading))
		return STATUS_MISUSE;

	status = reading_begin(&reading);
	for (int i = 0; i < reading.nr_paths && status == STATUS_OK; i++)
		status = reading_add(&reading, reading.paths[i]);

	if (status == STATUS_OK && reading.nr_barren == reading.nr_paths) {
		status = STATUS_FAILED;
	} else if (status == STATUS_OK && reading.output.layout.holds_only &&
		   !map_count(&reading.report.holds.watches)) {
		complain("--at needs hold events; record with events/" WC_NAME "/hold enabled");
		status = STATUS_FAILED;
	}
	return reading_end(&reading, status);
}
