// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/live.h"
#include "kernel/load.h"

#define DEFAULT_WATCH "freq-qos"
#define SPACE_AND_NAME(id, name, ...) " " name

enum { OPT_REMOVE = 0x100, OPT_CALLER };

struct holders_command {
	struct live_cmd cmd;
	struct output output;
	struct report report;
	struct array callers;	/* storage for the filter's globs */
	bool remove;
};

static void check(struct argp_state *state, const struct holders_command *holders)
{
	const struct live_cmd *cmd = &holders->cmd;

	for (int i = 0; i < cmd->nr_names; i++)
		option_watch(state, cmd->names[i]);
	if (holders->remove && (!cmd->nr_names || cmd->run.command || state->argc > cmd->nr_names + 2))
		argp_error(state, "--remove takes the names of watches, and no other option or command");
	if (holders->output.layout.by & (KEY_CPU | KEY_VALUE))
		argp_error(state, "holds cannot be shown --by cpu or --by value");
	if (cmd->request.acquire && cmd->nr_names != 1)
		argp_error(state, "give a watch of your own one name");
}

static error_t parse_option(int option, char *arg, struct argp_state *state)
{
	struct holders_command *holders = state->input;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &holders->cmd;
		state->child_inputs[1] = &holders->cmd;
		state->child_inputs[2] = &holders->output;
		break;
	case OPT_REMOVE:
		holders->remove = true;
		break;
	case OPT_CALLER:
		holders->report.filter.callers = option_globs(state, &holders->callers, arg);
		break;
	case ARGP_KEY_END:
		check(state, holders);
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

static const struct argp holders_argp = {
	.options = (const struct argp_option []){
		{ "caller", OPT_CALLER, "GLOB,...", 0, "Only these callers or owners", 0 },
		{ "remove", OPT_REMOVE, NULL, 0, "Turn the watches off, which forgets their holders", 0 },
		{}
	},
	.parser = parse_option,
	.args_doc = "[WATCH...] [-- COMMAND [ARG...]]",
	.doc = "Show who holds what now, and the totals by caller. With no WATCH, show freq-qos and every watch that is on. A watch that is off is turned on. With -d SECONDS or a COMMAND it is turned off again at the end; otherwise it stays on until --remove.\v"
	       "Watches:" WC_WATCHES(SPACE_AND_NAME),
	.children = (const struct argp_child []){
		{ &live_cmd_argp, 0, "What to watch:", 1 }, { &watching_argp, 0, "For a new watch:", 1 },
		{ &output_argp, 0, "Output:", 2 }, {}
	},
};

static enum status remove_watch(struct live_cmd *cmd, const char *name)
{
	int is_on = session_find_watch(name, &(struct running_watch){});

	return live_cmd_check(cmd, is_on > 0 ? session_write(&cmd->session, &cmd->error, "-%s", name) :
				   is_on ?: fail(&cmd->error, -ENOENT, "%s is not on", name));
}

static enum status remove_watches(struct live_cmd *cmd)
{
	enum status status = STATUS_FAILED;

	if (module_is_loaded())
		status = live_cmd_open(cmd);
	else
		complain("the module is not loaded, so no watch is on");
	for (int i = 0; i < cmd->nr_names; i++)
		status = status ?: remove_watch(cmd, cmd->names[i]);
	live_cmd_end(cmd);
	return status;
}

/* Includes every watch that is on, without making a temporary one permanent, and the default watch. */
static enum status include_all(struct live_cmd *cmd, bool temp)
{
	const struct subject *watch;
	struct array on = {};
	enum status status = live_cmd_check(cmd, session_list_watches(&on));

	array_for_each(watch, &on)
		if (strcmp(watch->name, DEFAULT_WATCH))
			status = status ?: live_cmd_watch(cmd, watch->name, true);
	/* A kernel that cannot hook functions can still show its other watches. */
	if (!status && (!on.count || module_offers_watch(DEFAULT_WATCH)))
		status = live_cmd_watch(cmd, DEFAULT_WATCH, temp);
	free(on.items);
	return status;
}

static enum status choose_watches(struct live_cmd *cmd)
{
	bool temp = run_is_bounded(&cmd->run);
	enum status status = STATUS_OK;

	for (int i = 0; i < cmd->nr_names; i++)
		status = status ?: live_cmd_watch(cmd, cmd->names[i], temp);
	return cmd->nr_names ? status : include_all(cmd, temp);
}

enum status cmd_holders(int argc, char **argv)
{
	struct holders_command holders = {};
	struct report *report = &holders.report;
	struct live_cmd *cmd = &holders.cmd;
	enum status status;

	if (live_cmd_parse(&holders_argp, argc, argv, cmd, &holders))
		return STATUS_MISUSE;
	if (holders.remove)
		return remove_watches(cmd);
	if (holders.output.format->flags & FORMAT_HISTORY) {
		complain("--format %s needs hold events; use: " WC_NAME " record --watch", holders.output.format->name);
		return STATUS_MISUSE;
	}
	live_reconcile(cmd, &holders.output);
	holders.output.layout.holds_only = true;

	status = live_cmd_prepare(cmd) ?: output_begin(&holders.output, report) ?:
		 live_cmd_open(cmd) ?: choose_watches(cmd) ?:
		 (run_is_bounded(&cmd->run) ? live_cmd_wait(cmd) : STATUS_OK) ?:
		 live_read(cmd, report);

	live_cmd_end(cmd);
	status = output_end(&holders.output, report, status);
	report_free(report);
	free(holders.callers.items);
	return status;
}
