// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/live.h"
#include "kernel/load.h"

#define DEFAULT_WATCH "freq-qos"
#define SPACE_AND_NAME(id, name, ...) " " name

enum { OPT_REMOVE = 0x100 };

struct holders_command {
	struct live_cmd cmd;
	struct output output;
	bool remove;
};

static void check(struct argp_state *state, const struct holders_command *holders)
{
	const struct live_cmd *cmd = &holders->cmd;

	for (int i = 0; i < cmd->nr_names; i++)
		option_watch(state, cmd->names[i]);
	if (holders->remove && (!cmd->nr_names || run_is_bounded(&cmd->run)))
		argp_error(state, "--remove takes the names of watches, and no -d or command");
	if (cmd->request.acquire && cmd->nr_names != 1)
		argp_error(state, "give a watch of your own one name");
}

static error_t parse_option(int option, char *arg __maybe_unused, struct argp_state *state)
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
		{ "remove", OPT_REMOVE, NULL, 0, "Turn the watches off, which forgets their holders", 0 },
		{}
	},
	.parser = parse_option,
	.args_doc = "[WATCH...] [-- COMMAND [ARG...]]",
	.doc = "Show who holds what now, and the totals by caller, for the named watches or all that are on. One that is not on is added: until the end of -d SECONDS or the COMMAND, or else for good.\v"
	       "Watches:" WC_WATCHES(SPACE_AND_NAME),
	.children = (const struct argp_child []){
		{ &live_cmd_argp, 0, "What to watch:", 1 }, { &watching_argp, 0, "For a new watch:", 1 },
		{ &output_argp, 0, "Output:", 2 }, {}
	},
};

static enum status remove_watch(struct live_cmd *cmd, const char *name)
{
	int is_on = session_find_watch(name, &(struct words){});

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

static enum status choose_watches(struct live_cmd *cmd)
{
	const struct array *on = &cmd->session.watches;
	bool temp = run_is_bounded(&cmd->run);
	enum status status = STATUS_OK;

	for (int i = 0; i < cmd->nr_names; i++)
		status = status ?: live_cmd_watch(cmd, cmd->names[i], temp);
	if (cmd->nr_names)
		return status;

	status = live_cmd_check(cmd, session_follow_all(&cmd->session));
	for (size_t i = 0; i < on->count; i++) {
		struct subject watch = ((struct subject *)on->items)[i];

		status = status ?: live_cmd_watch(cmd, watch.name, temp);
	}
	return status || on->count ? status : live_cmd_watch(cmd, DEFAULT_WATCH, temp);
}

enum status cmd_holders(int argc, char **argv)
{
	struct holders_command holders = {};
	struct live_cmd *cmd = &holders.cmd;
	struct report report = {};
	enum status status;

	if (live_cmd_parse(&holders_argp, argc, argv, cmd, &holders))
		return STATUS_MISUSE;
	if (holders.remove)
		return remove_watches(cmd);
	live_cmd_reconcile(cmd, &holders.output);
	holders.output.layout.holds_only = true;

	status = live_cmd_prepare(cmd) ?: output_begin(&holders.output, &report) ?:
		 live_cmd_open(cmd) ?: choose_watches(cmd) ?:
		 (run_is_bounded(&cmd->run) ? live_cmd_wait(cmd) : STATUS_OK) ?:
		 live_read(cmd, &report);

	live_cmd_end(cmd);
	status = output_end(&holders.output, &report, status);
	report_free(&report);
	return status;
}
