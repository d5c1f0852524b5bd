// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Adds a watch for a command, or shares one that is already on. A watch that cannot filter by
 * task, such as clk, is always shared. For one that can, such as memory, a run of limited length
 * gets a private copy with a tag, unless a permanent one already has all the options it asks for.
 */
#include "cmd/inlining.h"
#include "cmd/live_cmd.h"
#include "kernel/suggest.h"

static const char *const known_watches[] = { WC_WATCHES(WATCH_NAME) };

static const char *find_word(const char *text, struct span word)
{
	for (const char *p = text; (p = memmem(p, strlen(p), word.at, word.len)); p++)
		if (!p[word.len] || p[word.len] == ' ')
			return p;
	return NULL;
}

/* The first @wanted option that @running lacks, with its leading space; or an empty span. */
static struct span first_lack(const struct words *wanted, const struct running_watch *running)
{
	for (const char *word = wanted->text, *end; *word; word = end) {
		end = strchrnul(word + 1, ' ');
		if (!find_word(running->options.text, span_between(word, end)))
			return span_between(word, end);
	}
	return (struct span){};
}

/* Removes " cause" from a running watch's options, and returns whether it was there. */
static bool take_cause(struct words *options)
{
	struct span word = span_of(" cause");
	char *at = (char *)find_word(options->text, word);

	if (!at)
		return false;
	memmove(at, at + word.len, strlen(at + word.len) + 1);
	options->len -= word.len;
	return true;
}

/*
 * Adds the watch. If it is already on with these options, the module instead updates its stack
 * depth, its causes and whether it is temporary.
 */
static int write_line(struct live_cmd *cmd, const char *name, const struct words *options, bool temp)
{
	struct words stack = {};

	request_format_stack(&cmd->request, &stack);
	return session_write(&cmd->session, &cmd->error, "watch %s%s%s%s", name, options->text, stack.text,
			     temp ? " temp" : "");
}

static void say_it_stays(const char *name)
{
	complain("now watching %s, so callers are known from here on; to stop, run: " WC_NAME " holders --remove %s",
		 name, name);
}

static int share(struct live_cmd *cmd, const char *name, const struct words *wanted,
		 struct running_watch *running, bool temp)
{
	bool gains_cause = !take_cause(&running->options) && cmd->request.cause;
	bool deepens = cmd->request.depth > running->depth;
	struct span lack = first_lack(wanted, running);
	const char *options = running->options.text;
	int err;

	if (lack.len)
		return fail(&cmd->error, -EEXIST, "%s is on already as 'watch %s%s', without%.*s. To start it afresh, which forgets its holders, run: " WC_NAME " holders --remove %s",
			    name, name, options, (int)lack.len, lack.at, name);
	err = running->temp || deepens || gains_cause ? write_line(cmd, name, &running->options, temp) : 0;
	if (err)
		return err;

	if (strcmp(wanted->text, options))
		complain("%s is on already, as 'watch %s%s'", name, name, options);
	if (deepens)
		complain("%s keeps stacks of %u frames from here on; older holds keep what they had", name,
			 cmd->request.depth);
	if (gains_cause)
		complain("%s follows causes from here on; older holds have none", name);
	if (running->temp && !temp)
		say_it_stays(name);
	return 0;
}

static int add(struct live_cmd *cmd, const char *name, const struct words *options, bool temp)
{
	struct suggest suggest = { .wanted = name };
	int err = write_line(cmd, name, options, temp);

	/* An acquire or a release that is inlined somewhere is missed there, and looks like a leak. */
	if (!err && cmd->request.acquire) {
		inlining_warn_of(&cmd->session, cmd->debuginfo, cmd->request.acquire);
		inlining_warn_of(&cmd->session, cmd->debuginfo, cmd->request.release);
	}
	if (!err && !temp)
		say_it_stays(name);
	if (err != -ENOENT || cmd->request.acquire)
		return err;
	for (size_t i = 0; i < ARRAY_SIZE(known_watches); i++)
		suggest_offer(&suggest, known_watches[i]);
	suggest_append(&suggest, &cmd->error);
	return err;
}

/* @request has only those of the run's options that apply to a watch. */
static int include(struct live_cmd *cmd, const char *name, const struct request *request, bool temp)
{
	bool may_be_private = (run_is_bounded(&cmd->run) || cmd->request.emit) && watch_filters_tasks(name, request);
	char tagged[2 * WC_MAX_NAME];
	struct running_watch running = {};
	struct words wanted = {};
	int is_on = session_find_watch(name, &running);
	int err = MIN(is_on, 0) ?:
		  request_format(request, request->acquire, &cmd->session.types, &wanted, &cmd->error);

	if (err)
		return err;
	if (may_be_private && (!is_on || running.temp || first_lack(&wanted, &running).len)) {
		snprintf(tagged, sizeof(tagged), "%s%c%s", name, WC_TAG_MARK, cmd->session.token);
		name = tagged;
		is_on = false;
	}
	return (is_on ? share(cmd, name, &wanted, &running, temp) : add(cmd, name, &wanted, temp)) ?:
	       session_follow(&cmd->session, name);
}

enum status live_cmd_watch(struct live_cmd *cmd, const char *name, bool temp)
{
	struct request request = cmd->request;

	/*
	 * A watch takes no by= or emit. When record has both probes and a built-in watch,
	 * --value, --if, --noclones, --calls and --wait apply to the probes alone.
	 */
	if (request.emit && cmd->nr_names && !request.acquire) {
		request.nr_values = request.nr_conditions = 0;
		request.no_clones = false;
	}
	if (request.emit && cmd->nr_names) {
		request.calls = 0;
		request.wait = false;
	}
	request.emit = request.by_task = request.by_value = request.by_cpu = false;
	/* A running watch can gain stack= and cause, so write_line() adds them apart from the rest. */
	request.depth = 0;
	request.cause = false;
	if (watch_filters_tasks(name, &request))
		live_cmd_follow_command(cmd, &request);
	if (request.calls || request.wait || request.nr_values > 1) {
		complain("--calls, --wait and a second --value are for probes, and not for a watch");
		return STATUS_MISUSE;
	}
	if ((request.nr_values || request.nr_conditions) && !request.acquire) {
		complain("--value and --if are for a watch of your own, with --acquire and --release; %s is not one", name);
		return STATUS_MISUSE;
	}
	return live_cmd_check(cmd, include(cmd, name, &request, temp));
}
