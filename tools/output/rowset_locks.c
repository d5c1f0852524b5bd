// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/rowset_locks.h"

const char *const lock_columns[] = {
	"lock", "holder", "holder_task", "holder_pid", "holder_state", "holder_at", "holder_stack",
	"holder_stale", "deadlock", "root_object", "root_holder", "root_task", "root_pid", "root_state",
	"root_at", NULL
};

struct wait_keys {
	const char *unnamed, *task, *pid, *state, *at;
};

static const struct wait_keys holder_keys = { "holder", "holder_task", "holder_pid", "holder_state", "holder_at" };
static const struct wait_keys root_keys = { "root_holder", "root_task", "root_pid", "root_state", "root_at" };

static void put_blocker_as(struct draft *draft, const struct wait_keys *keys, const struct blocker *blocker)
{
	put_text(draft, keys->unnamed, blocker->unnamed);
	if (blocker->task)
		put(draft, keys->task, rowset_string(blocker->task->comm));
	if (blocker->pid != NO_PID)
		put_number(draft, keys->pid, blocker->pid);
}

void put_blocker(struct draft *draft, const struct blocker *blocker)
{
	put_blocker_as(draft, &holder_keys, blocker);
}

static void put_wait_as(struct draft *draft, const struct wait_keys *keys, const struct wait *wait,
			unsigned int by)
{
	put_blocker_as(draft, keys, wait->blocker);
	put_text(draft, keys->state, wait->state);
	if (wait->at)
		put_text(draft, keys->at, (by & KEY_SITE ? wait->at : wait->at->function)->text);
}

void put_wait(struct draft *draft, const struct hold *hold, unsigned int by)
{
	const struct wait *wait = hold->wait;

	put_text(draft, "lock", wait->lock);
	put_wait_as(draft, &holder_keys, wait, by);
	if (wait->stack && (by & KEY_STACK))
		put(draft, "holder_stack", rowset_stack(wait->stack));
	put_flag(draft, "holder_stale", wait->stale);
	put(draft, "deadlock", json_boolean(hold_is_deadlocked(hold)));
}

void put_link(struct draft *draft, const struct link *link, unsigned int by)
{
	const struct link *last = link->last;

	put_wait(draft, link->hold, by);
	if (last == link)
		return;
	put_text(draft, "root_object", last->hold->object->key.name);
	put_wait_as(draft, &root_keys, last->hold->wait, by);
}
