// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/live.h"
#include "cmd/probe_stats.h"

struct stat_command {
	struct live_cmd cmd;
	struct output output;
};

static error_t parse_option(int option, char *arg __maybe_unused, struct argp_state *state)
{
	struct stat_command *stat = state->input;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &stat->cmd;
		state->child_inputs[1] = &stat->output;
		break;
	case ARGP_KEY_END:
		option_targets(state, &stat->cmd, true);
		if (!stat->cmd.request.nr_values &&
		    ((stat->output.layout.by & KEY_VALUE) || stat->output.layout.order == ORDER_SUM))
			argp_error(state, "--by value and --sort sum need --value");
		if (!request_has_value(&stat->cmd.request, "duration") &&
		    ((stat->output.layout.by & KEY_DURATION) || stat->output.layout.order >= ORDER_TIME))
			argp_error(state, "--by duration, --sort time and --sort slowest need --value duration");
		if (stat->output.layout.by & (KEY_PROCESS | KEY_OBJECT))
			argp_error(state, "calls cannot be counted --by process or --by object; use --by pid, or --value with --by value");
		if (!(stat->output.format->flags & FORMAT_COUNTS))
			argp_error(state, "--format %s cannot show counts of calls", stat->output.format->name);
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
		{ &live_cmd_argp, 0, "What to count:", 1 }, { &output_argp, 0, "Output:", 2 }, {}
	},
};

static int add_filtered(void *total, const char *target __maybe_unused, struct fields *row)
{
	*(s64 *)total += fields_number_or(row, "filtered", 0);
	return 0;
}

/* "0 calls" misleads if the target runs for the command, but in a kworker or an interrupt. */
static void explain_no_calls(const struct live_cmd *cmd)
{
	const struct request *request = &cmd->request;
	s64 filtered = 0;

	if (request->nr_conditions || request->cpus)
		return;
	probe_stats_each(&cmd->session, add_filtered, &filtered);
	if (filtered)
		complain("the chosen tasks made no call, but other tasks or interrupts made %lld; to count those, %s",
			 filtered, request->has_pid || request->comm ? "leave out --pid and --comm" : "add -a");
}

enum status cmd_stat(int argc, char **argv)
{
	struct stat_command stat = {};
	struct live_cmd *cmd = &stat.cmd;
	struct report report = {};
	enum status status, found;

	if (live_cmd_parse(&stat_argp, argc, argv, cmd, &stat))
		return STATUS_MISUSE;
	live_reconcile(cmd, &stat.output);
	if (!cmd->request.depth && (stat.output.format->keep & KEY_STACK))
		cmd->request.depth = WC_MAX_DEPTH;

	status = live_cmd_prepare(cmd) ?: output_begin(&stat.output, &report) ?: live_cmd_open(cmd) ?:
		 live_cmd_probe(cmd) ?: live_cmd_wait(cmd) ?: live_read(cmd, &report);
	if (status == STATUS_OK && !map_count(&report.profile.cells))
		explain_no_calls(cmd);

	/* Remove the probes before printing, since a pager can block the output indefinitely. */
	found = live_cmd_end(cmd);
	status = output_end(&stat.output, &report, status);
	report_free(&report);
	return status ?: found;
}
