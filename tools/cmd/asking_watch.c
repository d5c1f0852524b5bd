// SPDX-License-Identifier: GPL-2.0-or-later
/* The module has one watch of each name, so a run may find that another has added it. */
#include "cmd/asking.h"
#include "kernel/near.h"

static const char *const known_watches[] = { WC_WATCHES(WATCH_NAME) };

/* A device's holds are not any one task's, and their watches take no filter. */
static bool is_about_tasks(const char *name, const struct request *request)
{
	return request->acquire || !strcmp(name, "memory") || !strcmp(name, "blocked") ||
	       !strcmp(name, "irqs-off") || !strcmp(name, "preempt-off");
}

static bool has_word(const char *text, struct span word)
{
	for (const char *p = text; (p = memmem(p, strlen(p), word.at, word.len)); p++)
		if (!p[word.len] || p[word.len] == ' ')
			return true;
	return false;
}

static int share(struct asking *asking, const char *name, const struct words *wanted,
		 const struct words *found)
{
	for (const char *word = wanted->text, *end; *word; word = end) {
		end = strchrnul(word + 1, ' ');
		if (!has_word(found->text, span_between(word, end)))
			return fail(&asking->error, -EEXIST, "%s is on already as 'watch %s%s', without%.*s. To start it afresh, which forgets its holders, run: " WC_NAME " holders --remove %s",
				    name, name, found->text, (int)(end - word), word, name);
	}
	if (strcmp(wanted->text, found->text))
		complain("%s is on already, as 'watch %s%s'", name, name, found->text);
	else if (asking->run.command && !asking->all_tasks && is_about_tasks(name, &asking->request))
		complain("%s is on already, so its holds are not only the command's", name);
	return 0;
}

static int add(struct asking *asking, const char *name, const struct words *options, bool temp)
{
	struct near near = { .wanted = name };
	int err = session_write(&asking->session, &asking->error, "watch %s%s%s", name, options->text,
				temp ? " temp" : "");

	if (!err && !temp)
		complain("now watching %s, so holders are known from here on; to stop, run: " WC_NAME " holders --remove %s",
			 name, name);
	if (err != -ENOENT || asking->request.acquire)
		return err;
	for (size_t i = 0; i < ARRAY_SIZE(known_watches); i++)
		near_offer(&near, known_watches[i]);
	near_suggest(&near, &asking->error);
	return err;
}

enum status asking_watch(struct asking *asking, const char *name, bool temp)
{
	struct request request = asking->request;
	struct words wanted = {}, found = {};
	int err, is_on = session_find_watch(name, &found);

	/* A watch has no by=, and always emits. Beside a recording's probes, operands are theirs. */
	if (request.emit && asking->nr_names && !request.acquire) {
		request.value = request.condition = NULL;
		request.no_clones = false;
	}
	request.emit = request.by_task = request.by_value = request.by_cpu = false;
	if (!is_on && is_about_tasks(name, &request))
		asking_follow_command(asking, &request);
	if ((request.value || request.condition) && !request.acquire) {
		complain("--value and --if are for a watch of your own, which %s is not", name);
		return STATUS_MISUSE;
	}

	err = MIN(is_on, 0) ?:
	      request_spell(&request, request.acquire, &asking->session.types, &wanted, &asking->error) ?:
	      (is_on ? share(asking, name, &wanted, &found) : add(asking, name, &wanted, temp)) ?:
	      session_follow(&asking->session, name);
	return asking_check(asking, err);
}
