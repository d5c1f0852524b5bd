// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/lock_words.h"

struct phrase blocker_words(const struct blocker *blocker)
{
	struct phrase words = {};

	if (blocker->task)
		return task_words(blocker->task, (int)blocker->pid, false);
	phrase_add(&words, "", "%s", blocker->unnamed);
	return words;
}

struct phrase waiter_words(const struct hold *hold)
{
	return hold->holder.task ? task_words(hold->holder.task, hold->holder.pid, false) :
				   (struct phrase){ WC_UNKNOWN };
}

struct phrase lock_words(const struct hold *hold)
{
	const char *lock = hold->wait ? hold->wait->lock : "lock";
	struct object_label name = object_label(hold->object);
	size_t len = MIN(strcspn(lock, "-"), sizeof(name.text) - 1);
	struct phrase words = {};

	/* A lock that is in no variable has a name such as "mutex-1c2d3e4f". */
	if (strncmp(name.text, lock, len) || name.text[len] != '-')
		phrase_add(&words, "", "%.*s", (int)len, lock);
	phrase_add(&words, " ", "%s", name.text);
	return words;
}

static bool state_is(const struct wait *wait, const char *state)
{
	return wait->state && !strcmp(wait->state, state);
}

struct phrase held_words(const struct wait *wait)
{
	const char *held = wait->stale ? "last seen held" : "held", *unnamed = wait->blocker->unnamed;
	struct phrase words = {};

	if (!unnamed)
		phrase_add(&words, "", "%s by %s", held, blocker_words(wait->blocker).text);
	else if (!strcmp(unnamed, "readers"))
		phrase_add(&words, "", "%s by readers, which the kernel does not name", held);
	else if (state_is(wait, "exited"))
		phrase_add(&words, "", "held by a task that has exited, whose name is not known");
	else if (wait->stale)
		phrase_add(&words, "", "held by a task that the events do not name");
	else if (!strcmp(unnamed, "none"))
		phrase_add(&words, "", "held by nobody at this moment: it is being handed over");
	else
		phrase_add(&words, "", "held by a task that this kernel does not name");
	return words;
}

struct phrase link_words(const struct link *link, unsigned int by)
{
	static const struct {
		const char *state, *words;
	} states[] = {
		{ "running", "is running" }, { "runnable", "waits for a CPU" }, { "sleeping", "sleeps" },
		{ "waiting", "waits for a lock that is not in this report" }, { "exited", "has exited" },
	};
	const struct wait *wait = link->hold->wait;
	struct phrase words = held_words(wait);
	const char *doing = wait->state;

	if (link->next) {
		phrase_add(&words, ", ", "which waits for %s", lock_words(link->next->hold).text);
		return words;
	}
	if (!wait->blocker->task || !doing)
		return words;
	for (size_t i = 0; i < ARRAY_SIZE(states); i++)
		if (state_is(wait, states[i].state))
			doing = states[i].words;
	phrase_add(&words, ", ", "which %s", doing);
	if (wait->at)
		phrase_add(&words, wait_is_chained(wait) ? ", " : " ", "in %s",
			   (by & KEY_SITE ? wait->at : wait->at->function)->text);
	return words;
}
