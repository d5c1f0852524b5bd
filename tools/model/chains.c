// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/chains.h"

struct waiter {
	struct waiter_key {
		const struct source *source;
		const struct watch *watch;
		s64 pid;
	} key;
	struct link *link;
};

static struct waiter_key key_of(const struct hold *hold, s64 pid)
{
	return (struct waiter_key){ hold->object->key.source, hold->object->key.watch, pid };
}

static int add_link(struct map *links, struct map *waiters, const struct hold *hold)
{
	struct link *link = map_intern(links, struct link, hold, &hold, sizeof(void *));
	struct waiter_key key = key_of(hold, hold->holder.pid);
	struct waiter *waiter = map_intern(waiters, struct waiter, key, &key, sizeof(key));

	if (!link || !waiter)
		return -ENOMEM;
	/* Rows are not read at one instant, so a task may be in two. Its latest wait counts. */
	if (!waiter->link || waiter->link->hold->since < hold->since)
		waiter->link = link;
	return 0;
}

static struct link *find_next(const struct map *waiters, const struct hold *hold)
{
	const struct wait *wait = hold->wait;
	struct waiter_key key = key_of(hold, wait->blocker->pid);
	const struct waiter *waiter;

	if (key.pid == NO_PID || (wait->state && !wait_is_chained(wait)))
		return NULL;
	waiter = map_find(waiters, &key, sizeof(key));
	return waiter ? waiter->link : NULL;
}

static void mark_cycle(struct link *first)
{
	struct link *link = first, *leader = first;
	bool is_deadlock = true;
	size_t length = 0;

	do {
		is_deadlock &= hold_is_deadlocked(link->hold);
		if (link->hold->holder.pid < leader->hold->holder.pid)
			leader = link;
		length++;
		link = link->next;
	} while (link != first);

	for (size_t i = 0; i < length; i++, link = link->next) {
		link->last = link;
		link->leader = leader;
		link->cycle_length = length;
		link->is_deadlock = is_deadlock;
	}
}

/* Walks down to a link that was visited before, and then back, so that each is passed twice. */
static void find_ends(struct link *link)
{
	struct link *top = NULL;

	for (; link && !link->is_visited; link = link->next) {
		link->is_visited = true;
		link->previous = top;
		top = link;
	}
	if (link && !link->last)
		mark_cycle(link);
	for (; top; top = top->previous) {
		if (top->last)
			continue;
		top->last = top->next ? top->next->last : top;
		top->steps = top->next ? top->next->steps + 1 : 0;
	}
}

int chains_build(struct map *links, const struct holds *holds)
{
	const struct object *object;
	const struct hold *hold;
	struct map waiters = {};
	struct link *link;
	int err = 0;

	if (!map_count(&holds->waits))
		return 0;
	map_for_each(object, &holds->objects)
		LIST_FOREACH(hold, &object->live, link)
			if (hold->wait)
				err = err ?: add_link(links, &waiters, hold);
	if (!err) {
		map_for_each(link, links)
			link->next = find_next(&waiters, link->hold);
		map_for_each(link, links)
			find_ends(link);
	}
	map_free(&waiters);
	return err;
}
