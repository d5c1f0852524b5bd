// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/live_cmd.h"
#include "kernel/load.h"

#define MAX_PID		((1 << 22) - 1)
#define MAX_SECONDS	INT32_MAX

enum {
	OPT_MODULE = 0x100, OPT_SKIP, OPT_STACK, OPT_LEVEL, OPT_VALUE, OPT_IF, OPT_NOCLONES,
	OPT_CHILDREN, OPT_COMM, OPT_SIZE, OPT_THRESHOLD, OPT_ACQUIRE, OPT_RELEASE, OPT_KEY,
	OPT_RELEASE_KEY, OPT_CAUSE, OPT_CALLS, OPT_WAIT, OPT_COUNTED,
};

static error_t parse_module(int option, char *arg, struct argp_state *state)
{
	if (option != OPT_MODULE)
		return ARGP_ERR_UNKNOWN;
	*(const char **)state->input = arg;
	if (module_is_loaded())
		complain("the module is already loaded, so --module %s is ignored", arg);
	return 0;
}

const struct argp module_argp = {
	.options = (const struct argp_option []){
		{ "module", OPT_MODULE, "FILE", 0, "The " WC_NAME ".ko to load, if none is loaded (default: $" MODULE_VARIABLE ", one beside the program, or the installed one)", 0 },
		{}
	},
	.parser = parse_module,
};

s64 option_seconds(struct argp_state *state, const char *option, const char *text)
{
	const char *p = text;
	s64 fraction = 0;
	u64 whole = 0;

	take_decimal(&p, &whole);
	if (take(&p, "."))
		fraction = take_fraction(&p);
	take(&p, "s");
	if (*p || whole > MAX_SECONDS || (!whole && !fraction))
		argp_error(state, "%s takes a number of seconds above 0, such as 5 or 0.5, not '%s'",
			   option, text);
	return (s64)whole * NSEC_PER_SEC + fraction;
}

static const char *option_word(struct argp_state *state, const char *what, const char *text,
			       const char *punctuation)
{
	if (!is_plain_word(text, punctuation))
		argp_error(state, "%s has only letters, digits and %s, and does not begin with -", what,
			   punctuation);
	return text;
}

static const char *option_name(struct argp_state *state, const char *what, const char *text,
			       const char *punctuation)
{
	if (strlen(text) >= WC_MAX_NAME)
		argp_error(state, "%s has at most %d bytes", what, WC_MAX_NAME - 1);
	return option_word(state, what, text, punctuation);
}

static const char *option_target(struct argp_state *state, const char *text)
{
	return option_name(state, "a target", text, TARGET_PUNCTUATION);
}

void option_targets(struct argp_state *state, const struct live_cmd *cmd, bool required)
{
	if (required && !cmd->nr_names)
		argp_error(state, "name a target: a function such as try_to_wake_up, or a tracepoint such as kmem:kmalloc");
	for (int i = 0; i < cmd->nr_names; i++) {
		const char *target = option_target(state, cmd->names[i]);

		if (cmd->request.wait && strchr(target, ':') && is_pattern(target))
			argp_error(state, "--wait takes no pattern for tracepoints; name each one");
	}
}

const char *option_watch(struct argp_state *state, const char *text)
{
	return option_name(state, "a watch's name", text, "_.:-");
}

u32 option_count(struct argp_state *state, const char *option, const char *text, u32 most)
{
	u32 number = option_number(state, option, text, most);

	if (!number)
		argp_error(state, "%s takes a number above 0", option);
	return number;
}

static void add_skips(struct argp_state *state, struct request *request, const char *list)
{
	char *old = request->skip;

	option_word(state, "a list for --skip", list, TARGET_PUNCTUATION ",");
	if (asprintf(&request->skip, "%s%s%s", old ?: "", old ? "," : "", list) < 0)
		argp_failure(state, STATUS_FAILED, ENOMEM, "options");
	free(old);
}

static void add_values(struct argp_state *state, struct request *request, char *list)
{
	for (const char *value; (value = strsep(&list, ","));) {
		if (request->nr_values == WC_MAX_VALUES)
			argp_error(state, "--value takes at most %d operands in all", WC_MAX_VALUES);
		else
			request->values[request->nr_values++] = value;
	}
}

static void check_tasks(struct argp_state *state, const struct live_cmd *cmd)
{
	const struct request *request = &cmd->request;

	if (cmd->run.command && !*cmd->run.command)
		argp_error(state, "a command must follow --");
	if (request->children && !request->has_pid)
		argp_error(state, "--children needs --pid");
	if (cmd->all_tasks && request->has_pid)
		argp_error(state, "-a and --pid contradict each other");
}

static error_t parse_live_cmd(int option, char *arg, struct argp_state *state)
{
	struct live_cmd *cmd = state->input;
	struct request *request = &cmd->request;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &cmd->module_path;
		break;
	case 'd':
		cmd->run.duration_ns = option_seconds(state, "-d", arg);
		break;
	case OPT_SKIP:
		add_skips(state, request, arg);
		break;
	case OPT_STACK:
		request->depth = arg ? option_count(state, "--stack", arg, WC_MAX_DEPTH) : WC_MAX_DEPTH;
		break;
	case OPT_CAUSE:
		request->cause = true;
		break;
	case OPT_LEVEL:
		request->level = option_number(state, "--level", arg, WC_MAX_LEVEL);
		request->has_level = true;
		break;
	case OPT_VALUE:
		add_values(state, request, arg);
		break;
	case OPT_IF:
		if (request->nr_conditions == WC_MAX_TESTS)
			argp_error(state, "--if takes at most %d comparisons in all", WC_MAX_TESTS);
		else
			request->conditions[request->nr_conditions++] = arg;
		break;
	case OPT_CALLS:
		request->calls = option_count(state, "--calls", arg, INT32_MAX);
		break;
	case OPT_WAIT:
		request->wait = true;
		break;
	case OPT_NOCLONES:
		request->no_clones = true;
		break;
	case 'a':
		cmd->all_tasks = true;
		break;
	case 'p':
		if (request->has_pid)
			argp_error(state, "give one --pid; --children and --comm choose several tasks");
		request->pid = option_number(state, "--pid", arg, MAX_PID);
		request->has_pid = true;
		break;
	case OPT_CHILDREN:
		request->children = true;
		break;
	case OPT_COMM:
		if (!*arg)
			argp_error(state, "--comm takes a task's name, or a pattern");
		request->comm = arg;
		break;
	case 'C':
		if (!*arg || arg[strspn(arg, "0123456789,-")])
			argp_error(state, "--cpu takes a list such as 0,2-3");
		request->cpus = arg;
		break;
	case ARGP_KEY_ARGS:
		cmd->names = state->argv + state->next;
		cmd->nr_names = state->argc - state->next;
		break;
	case ARGP_KEY_END:
		check_tasks(state, cmd);
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

const struct argp live_cmd_argp = {
	.options = (const struct argp_option []){
		{ "duration", 'd', "SECONDS", 0, "Stop after this long", 0 },
		{ "skip", OPT_SKIP, "GLOB,...", 0, "Treat these functions as wrappers too, and name their callers instead", 0 },
		{ "stack", OPT_STACK, "DEPTH", OPTION_ARG_OPTIONAL, "Keep each caller's stack", 0 },
		{ "cause", OPT_CAUSE, NULL, 0, "For a call by a work item or a timer, also show who queued it", 0 },
		{ "level", OPT_LEVEL, "N", 0, "Take this frame as the caller, even if it is a wrapper; 1 is the direct caller", 0 },
		{ "value", OPT_VALUE, "OPERAND", 0, "Add up an argument or a field (size, req->pnode.prio, arg2:s32), retval or duration. A string or a symbol (path->name, arg1:str, arg2:sym) gets a row for each value instead. Give up to 4", 0 },
		{ "if", OPT_IF, "CONDITION", 0, "Only the calls that meet the condition, such as 'retval == -EINVAL || duration > 200ms', 'name ~ \"/etc/*\"'. If given several times, all must be met", 0 },
		{ "calls", OPT_CALLS, "N", 0, "With retval or duration, track up to N calls in progress in each function", 0 },
		{ "wait", OPT_WAIT, NULL, 0, "Wait for the target's module to be loaded, and hook it before its init runs", 0 },
		{ "noclones", OPT_NOCLONES, NULL, 0, "Do not hook the compiler's clones of a function, such as f.isra.0", 0 },
		{ "all", 'a', NULL, 0, "Count every task and interrupt, not only the COMMAND", 0 },
		{ "pid", 'p', "PID", 0, "Only this process, or this thread", 0 },
		{ "children", OPT_CHILDREN, NULL, 0, "Include the descendants of --pid", 0 },
		{ "comm", OPT_COMM, "GLOB", 0, "Only tasks with this name", 0 },
		{ "cpu", 'C', "LIST", 0, "Only these CPUs, such as 0,2-3", 0 },
		{}
	},
	.parser = parse_live_cmd,
	.children = (const struct argp_child []){ { &module_argp, 0, NULL, 0 }, {} },
};

static error_t parse_watching(int option, char *arg, struct argp_state *state)
{
	struct request *request = &((struct live_cmd *)state->input)->request;

	switch (option) {
	case OPT_SIZE:
		request->size = option_count(state, "--size", arg, INT32_MAX);
		break;
	case OPT_THRESHOLD:
		request->threshold_us = option_number(state, "--threshold", arg, INT32_MAX);
		request->has_threshold = true;
		break;
	case OPT_ACQUIRE:
		request->acquire = option_target(state, arg);
		break;
	case OPT_RELEASE:
		request->release = option_target(state, arg);
		break;
	case OPT_KEY:
		request->key = arg;
		break;
	case OPT_RELEASE_KEY:
		request->release_key = arg;
		break;
	case OPT_COUNTED:
		request->counted = true;
		break;
	case ARGP_KEY_END:
		if ((request->acquire || request->release || request->key || request->release_key || request->counted) &&
		    !(request->acquire && request->release && request->key))
			argp_error(state, "a watch of your own needs --acquire, --release and --key");
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

const struct argp watching_argp = {
	.options = (const struct argp_option []){
		{ "size", OPT_SIZE, "N", 0, "Make room for N live holds", 0 },
		{ "threshold", OPT_THRESHOLD, "MICROSECONDS", 0, "For irqs-off and preempt-off, ignore sections shorter than this", 0 },
		{ "acquire", OPT_ACQUIRE, "TARGET", 0, "Define a watch of your own, whose holds begin at this function or tracepoint", 0 },
		{ "release", OPT_RELEASE, "TARGET", 0, "The function or tracepoint at which a hold ends", 0 },
		{ "key", OPT_KEY, "OPERAND", 0, "The argument or field that identifies what is held", 0 },
		{ "release-key", OPT_RELEASE_KEY, "OPERAND", 0, "The key at --release, if it is a different operand there", 0 },
		{ "counted", OPT_COUNTED, NULL, 0, "A key can be acquired many times, like a reference count. --key and --if may then use retval", 0 },
		{}
	},
	.parser = parse_watching,
};

error_t live_cmd_parse(const struct argp *argp, int argc, char **argv, struct live_cmd *cmd, void *input)
{
	int count = 1;

	while (count < argc && strcmp(argv[count], "--"))
		count++;
	if (count < argc)
		cmd->run.command = argv + count + 1;
	return argp_parse(argp, count, argv, 0, NULL, input);
}
