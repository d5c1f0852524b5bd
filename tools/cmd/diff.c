// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/reading.h"
#include "model/growth.h"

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
	.doc = "Compare two inputs by caller, in counts and in calls a second. Inputs that have only holders are compared in what each caller holds. Offsets and compiler suffixes are ignored, so the two may come from different builds.",
	.children = (const struct argp_child []){ { &reading_argp, 0, "Input:", 1 }, {} },
};

static enum status read_side(struct reading *reading, enum side side, const char *path)
{
	enum status status;

	reading->report.side = side;
	/* The sides may be different builds, so the second must not inherit the first's build ids. */
	debuginfo_forget_ids(&reading->output.lines.info);
	status = reading_add(reading, path);
	return reading->nr_barren ? STATUS_FAILED : status;
}

static enum status compare_holds(struct reading *reading)
{
	struct layout *layout = &reading->output.layout;

	if (!reading->report.holds.sources && map_count(&reading->report.holds.totals)) {
		complain("diff compares calls or holders, and these inputs have only totals");
		return STATUS_FAILED;
	}
	if (!layout->has_order)
		layout->order = ORDER_SUM;
	return say(growth_count(&reading->report, &layout->by, reading->output.format->flags & FORMAT_LOSSES),
		   &(struct error){}, STATUS_OK);
}

/* If only one input has causes, no row with a cause would have a match in the other. */
static void match_causes(struct layout *layout, const struct report *report)
{
	if (report->has_causes[SIDE_BEFORE] == report->has_causes[SIDE_AFTER] ||
	    !(layout->by & KEY_CAUSE) || layout->asks_cause)
		return;
	complain("only one input has causes, so they are left out; --by +cause shows them");
	layout->by &= ~CAUSE_KEYS;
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

	if (status == STATUS_OK)
		match_causes(&reading.output.layout, report);
	if (status == STATUS_OK && !map_count(&report->profile.cells) && map_count(&report->holds.watches))
		status = compare_holds(&reading);
	return reading_end(&reading, status);
}
