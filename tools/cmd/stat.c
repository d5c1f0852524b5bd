// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/live.h"

struct stat_command {
	struct asking asking;
	struct output output;
};

static error_t parse_option(int option, char *arg __maybe_unused, struct argp_state *state)
{
	struct stat_command *stat = state->input;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &stat->asking;
		state->child_inputs[1] = &stat->output;
		break;
	case ARGP_KEY_END:
		option_targets(state, &stat->asking, true);
		if (!stat->asking.request.value &&
		    ((stat->output.layout.by & KEY_VALUE) || stat->output.layout.order == ORDER_SUM))
			argp_error(state, "--by value and --sort sum need --value");
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

static const struct argp stat_argp = {
	.parser = parse_option,
	.args_doc = "TARGET... [-- COMMAND [ARG...]]",
	.doc = "Count the calls of functions or tracepoints in the kernel, and print their callers. With a COMMAND, count it and its children until it ends; otherwise count everything, for -d SECONDS or until Ctrl-C.",
	.children = (const struct argp_child []){
		{ &asking_argp, 0, "What to count:", 1 }, { &output_argp, 0, "Output:", 2 }, {}
	},
};

enum status cmd_stat(int argc, char **argv)
{
	struct stat_command stat = {};
	struct asking *asking = &stat.asking;
	struct report report = {};
	enum status status;

	if (asking_parse(&stat_argp, argc, argv, asking, &stat))
		return STATUS_MISUSE;
	asking_agree(asking, &stat.output);
	if (!asking->request.depth && (stat.output.format->keep & KEY_STACK))
		asking->request.depth = WC_MAX_DEPTH;

	status = asking_prepare(asking) ?: output_begin(&stat.output, &report) ?: asking_open(asking) ?:
		 asking_probe(asking) ?: asking_wait(asking) ?: live_read(asking, &report);

	/* The probes go first, as a pager may keep the output waiting. */
	asking_end(asking);
	status = output_end(&stat.output, &report, status);
	report_free(&report);
	return status;
}
