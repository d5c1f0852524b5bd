// SPDX-License-Identifier: GPL-2.0-or-later
/* The module has one watch of each name, so a run may find that another has added it. */
#include "cmd/live_cmd.h"
#include "kernel/suggest.h"

static const char *const known_watches[] = { WC_WATCHES(WATCH_NAME) };

static bool has_word(const char *text, struct span word)
{
	for (const char *p = text; (p = memmem(p, strlen(p), word.at, word.len)); p++)
		if (!p[word.len] || p[word.len] == ' ')
			return true;
	return false;
}

static int share(struct live_cmd *cmd, const char *name, const struct words *wanted,
		 const struct words *found)
{
	for (const char *word = wanted->text, *end; *word; word = end) {
		end = strchrnul(word + 1, ' ');
		if (!has_word(found->text, span_between(word, end)))
			return fail(&cmd->error, -EEXIST, "%s is on already as 'watch %s%s', without%.*s. To start it afresh, which forgets its holders, run: " WC_NAME " holders --remove %s",
				    name, name, found->text, (int)(end - word), word, name);
	}
	if (strcmp(wanted->text, found->text))
		complain("%s is on already, as 'watch %s%s'", name, name, found->text);
	else if (cmd->run.command && !cmd->all_tasks && watch_filters_tasks(name, &cmd->request))
		complain("%s is on already, so its holds are not only the command's", name);
	return 0;
}

static int add(struct live_cmd *cmd, const char *name, const struct words *options, bool temp)
{
	struct suggest suggest = { .wanted = name };
	int err = session_write(&cmd->session, &cmd->error, "watch %s%s%s", name, options->text,
				temp ? " temp" : "");

	if (!err && !temp)
		complain("now watching %s, so holders are known from here on; to stop, run: " WC_NAME " holders --remove %s",
			 name, name);
	if (err != -ENOENT || cmd->request.acquire)
		return err;
	for (size_t i = 0; i < ARRAY_SIZE(known_watches); i++)
		suggest_offer(&suggest, known_watches[i]);
	suggest_append(&suggest, &cmd->error);
	return err;
}

enum status live_cmd_watch(struct live_cmd *cmd, const char *name, bool temp)
{
	struct request request = cmd->request;
	struct words wanted = {}, found = {};
	int err, is_on = session_find_watch(name, &found);

	/*
	 * A watch takes no by= or emit. When record has both probes and a built-in watch,
	 * --value, --if and --noclones apply to the probes alone.
	 */
	if (request.emit && cmd->nr_names && !request.acquire) {
		request.value = request.condition = NULL;
		request.no_clones = false;
	}
	request.emit = request.by_task = request.by_value = request.by_cpu = false;
	if (!is_on && watch_filters_tasks(name, &request))
		live_cmd_follow_command(cmd, &request);
	if ((request.value || request.condition) && !request.acquire) {
		complain("--value and --if are for a watch of your own, which %s is not", name);
		return STATUS_MISUSE;
	}

	err = MIN(is_on, 0) ?:
	      request_format(&request, request.acquire, &cmd->session.types, &wanted, &cmd->error) ?:
	      (is_on ? share(cmd, name, &wanted, &found) : add(cmd, name, &wanted, temp)) ?:
	      session_follow(&cmd->session, name);
	return live_cmd_check(cmd, err);
}
