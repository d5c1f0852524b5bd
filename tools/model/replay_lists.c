// SPDX-License-Identifier: GPL-2.0-or-later
/* The lists of holders at the two ends of a recording. */
#include "model/live.h"
#include "model/replay.h"

/* Adds a row that has no id: the part of a count that has an owner, or else the remainder. */
static int add_part(struct holds *holds, const struct hold_event *event, const struct hold *row,
		    struct hold **hold)
{
	struct object *object = event->object;
	struct hold *old = row->holder.owner ? NULL : object->remainder;

	*hold = holds_new_hold(object, row);
	if (!*hold)
		return -ENOMEM;
	if (!row->holder.owner) {
		object->remainder = *hold;
	} else if (!object_has_contest(object)) {
		object->known = add_clamped(object->known, row->value);
		object->owned = add_clamped(object->owned, row->value);
	}
	return old ? live_end(holds, old, event->time) : 0;
}

int replay_opening(struct holds *holds, const struct hold_event *event, const struct hold *row)
{
	struct hold *hold, like = *row;
	struct live_id *live = NULL;
	int err = row->id ? live_find(holds, event->object, row->id, &live) : 0;

	if (err || live)
		return err ?: live_park(holds, live->hold);
	like.listed = true;
	like.winner = false;
	if (row->wait) {
		struct wait stale = {
			.lock = row->wait->lock, .blocker = row->wait->blocker,
			.deadlock = row->wait->deadlock, .stale = true,
		};

		like.wait = holds_wait(holds, &stale);
		if (!like.wait)
			return -ENOMEM;
	}
	err = live_set_effective(holds, event->object, event->effective, event->time) ?:
	      (row->id ? live_add(holds, event->object, &like, &hold) : add_part(holds, event, &like, &hold));
	return err ?: live_set_winner(holds, hold, row->winner, row->winning_since) ?: live_park(holds, hold);
}

/* Events do not say where a lock's holder is, or that the lock has changed hands. */
static int renew_wait(struct holds *holds, const struct hold *row)
{
	struct live_id *live;
	int err = live_find(holds, row->object, row->id, &live);

	if (live)
		live->hold->wait = row->wait;
	return err;
}

int replay_unloaded(struct holds *holds, struct object *object, u64 id)
{
	struct live_id *live;
	int err = live_find(holds, object, id, &live);

	if (err || !live)
		return err;
	live->hold->unloaded = holds->has_unloaded = true;
	return live_park(holds, live->hold);
}

int replay_closing(struct holds *holds, const struct hold_event *event, const struct hold *row)
{
	struct hold *hold, like = *row;
	int err;

	if (row->wait)
		return renew_wait(holds, row);
	if (object_has_contest(event->object))
		return 0;
	LIST_FOREACH(hold, &event->object->live, link) {
		if (!hold->id && !hold->confirmed && hold->holder.owner == row->holder.owner &&
		    hold->value == row->value) {
			hold->confirmed = true;
			return 0;
		}
	}
	like.since = event->time;
	like.confirmed = true;
	like.winner = false;
	err = add_part(holds, event, &like, &hold);
	return err ?: live_set_winner(holds, hold, true, event->time);
}

int replay_close(struct holds *holds, const struct source *source, s64 time)
{
	struct object *object;
	int err = 0;

	map_for_each(object, &holds->objects) {
		s64 effective;

		if (object->key.source != source || object_has_contest(object) ||
		    watch_is_grouped(object->key.watch))
			continue;
		err = err ?: live_end_parts(holds, object, time);
		effective = add_clamped(object->known, object->remainder ? object->remainder->value : 0);
		err = err ?: live_set_effective(holds, object, effective, time);
	}
	return err;
}
