// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/live.h"
#include "kernel/load.h"

#define DEFAULT_WATCH "freq-qos"

enum { OPT_REMOVE = 0x100 };

struct holders_command {
	struct asking asking;
	struct output output;
	bool remove;
};

static void check(struct argp_state *state, const struct holders_command *holders)
{
	const struct asking *asking = &holders->asking;

	for (int i = 0; i < asking->nr_names; i++)
		option_watch(state, asking->names[i]);
	if (holders->remove && (!asking->nr_names || run_is_bounded(&asking->run)))
		argp_error(state, "--remove takes the names of watches, and no -d or command");
	if (asking->request.acquire && asking->nr_names != 1)
		argp_error(state, "give a watch of your own one name");
}

static error_t parse_option(int option, char *arg __maybe_unused, struct argp_state *state)
{
	struct holders_command *holders = state->input;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &holders->asking;
		state->child_inputs[1] = &holders->asking;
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
	       "Watches: freq-qos, cpu-latency, wakeup, runtime-pm, clk, regulator, memory, blocked, irqs-off, preempt-off.",
	.children = (const struct argp_child []){
		{ &asking_argp, 0, "What to watch:", 1 }, { &watching_argp, 0, "For a new watch:", 1 },
		{ &output_argp, 0, "Output:", 2 }, {}
	},
};

static enum status remove_watch(struct asking *asking, const char *name)
{
	int is_on = session_find_watch(name, &(struct words){});

	return asking_check(asking, is_on > 0 ? session_write(&asking->session, &asking->error, "-%s", name) :
				    is_on ?: fail(&asking->error, -ENOENT, "%s is not on", name));
}

static enum status remove_watches(struct asking *asking)
{
	enum status status = STATUS_FAILED;

	if (module_is_loaded())
		status = asking_open(asking);
	else
		complain("the module is not loaded, so no watch is on");
	for (int i = 0; i < asking->nr_names; i++)
		status = status ?: remove_watch(asking, asking->names[i]);
	asking_end(asking);
	return status;
}

static enum status choose_watches(struct asking *asking)
{
	const struct array *on = &asking->session.watches;
	bool temp = run_is_bounded(&asking->run);
	enum status status = STATUS_OK;

	for (int i = 0; i < asking->nr_names; i++)
		status = status ?: asking_watch(asking, asking->names[i], temp);
	if (asking->nr_names)
		return status;

	status = asking_check(asking, session_follow_all(&asking->session));
	for (size_t i = 0; i < on->count; i++) {
		struct subject watch = ((struct subject *)on->items)[i];

		status = status ?: asking_watch(asking, watch.name, temp);
	}
	return status || on->count ? status : asking_watch(asking, DEFAULT_WATCH, temp);
}

enum status cmd_holders(int argc, char **argv)
{
	struct holders_command holders = {};
	struct asking *asking = &holders.asking;
	struct report report = {};
	enum status status;

	if (asking_parse(&holders_argp, argc, argv, asking, &holders))
		return STATUS_MISUSE;
	if (holders.remove)
		return remove_watches(asking);
	asking_agree(asking, &holders.output);
	holders.output.layout.holds_only = true;

	status = asking_prepare(asking) ?: output_begin(&holders.output, &report) ?:
		 asking_open(asking) ?: choose_watches(asking) ?:
		 (run_is_bounded(&asking->run) ? asking_wait(asking) : STATUS_OK) ?:
		 live_read(asking, &report);

	asking_end(asking);
	status = output_end(&holders.output, &report, status);
	report_free(&report);
	return status;
}
