// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The module has already decided each object's effective value, so a limit's
 * winners are simply the holds that ask for it. What the known holds leave
 * unexplained is given to "?", never to a caller that happens to be near.
 */
#include "model/live.h"
#include "model/replay.h"

static struct hold hold_like(const struct hold_event *event, u64 id, s64 value, bool unexplained)
{
	struct holder nobody = { .caller = event->unknown, .pid = NO_PID };

	return (struct hold){
		.holder = unexplained ? nobody : event->holder,
		.wait = unexplained ? NULL : event->wait,
		.id = id,
		.value = value,
		.since = event->time,
		.unexplained = unexplained,
	};
}

/* What a merged hold's caller still names says how coarse the netting was. */
static const char *netting_of(const struct site *caller)
{
	if (strcmp(caller->name, WC_UNKNOWN))
		return "function";
	return *caller->module ? "module" : "process";
}

static int acquire(struct holds *holds, const struct hold_event *event, bool unexplained,
		   struct hold **hold)
{
	struct hold like = hold_like(event, event->id, event->new, unexplained);

	like.gets = event->action == ACTION_ACQUIRE;
	if (event->action == ACTION_MERGE) {
		like.holder = (struct holder){ .caller = like.holder.caller, .stack = like.holder.stack,
					       .pid = NO_PID };
		/* Memory merges when part of a block is freed, which has nothing to do with puts. */
		if (!watch_is_memory(event->object->key.watch))
			like.netted = netting_of(like.holder.caller);
	}
	return live_add(holds, event->object, &like, hold);
}

/* Ends the hold whose id @event is about to give to a new one. */
static int replace(struct holds *holds, const struct hold_event *event, struct live_id *live)
{
	struct hold *hold = live->hold;
	s64 opened = hold->object->key.source->opened;

	/*
	 * If the opening list was read after this event, it shows the new hold and not the old.
	 * Who had the old one is then unknown.
	 */
	if (hold->listed && (event->action != ACTION_UPDATE || hold->since >= event->time)) {
		*hold = (struct hold){
			.object = hold->object,
			.holder = { .caller = event->unknown, .pid = NO_PID },
			.value = hold->value,
			.since = opened,
			.winning_since = opened,
			.winner = hold->winner,
			.unexplained = true,
			.link = hold->link,
		};
		return live_release(holds, live, opened);
	}
	return live_release(holds, live, event->time);
}

static int count(struct holds *holds, const struct hold_event *event, struct live_id *live,
		 struct hold **touched)
{
	struct object *object = event->object;
	bool put = event->action == ACTION_PUT;
	struct hold *hold;

	/*
	 * A paired hold goes from and to 0 by acquire and release, so this get or put is
	 * unpaired.
	 */
	if (event->new <= 0 || event->old <= 0)
		object->unpaired = true;

	if (live) {
		hold = live->hold;
		object->known = add_clamped(object->known, sub_clamped(event->new, hold->value));
		hold->value = event->new;
	} else {
		int err;

		/* The matching get was before the recording began, so its caller is unknown. */
		if (put && !object->unpaired)
			return 0;
		err = acquire(holds, event, false, &hold);
		if (err)
			return err;
		hold->owed = put;
	}
	hold->gets += !put;
	hold->puts += put;
	*touched = hold;
	return 0;
}

/* A release or a handover names who had the lock since the wait's last event. */
static void blame(const struct hold_event *event, struct hold *hold)
{
	if (!event->wait)
		return;
	if (hold->wait && hold->wait->deadlock)
		hold->object->key.source->deadlock_ended = true;
	hold->wait = event->wait;
}

/* No event says who has the lock next. */
static int hand_over(struct holds *holds, const struct hold_event *event, struct hold *hold)
{
	struct wait next = {
		.lock = event->wait->lock,
		.blocker = holds_blocker(holds, &(struct blocker){ .unnamed = event->unknown->name, .pid = NO_PID }),
		.stale = true,
	};
	int err;

	blame(event, hold);
	err = live_hand_over(holds, hold, event->time);
	hold->wait = next.blocker ? holds_wait(holds, &next) : NULL;
	return err ?: hold->wait ? 0 : -ENOMEM;
}

/* @touched gets the live hold that the event began or changed, if there is one. */
static int apply(struct holds *holds, const struct hold_event *event, struct live_id *live,
		 struct hold **touched)
{
	int err = 0;

	switch (event->action) {
	case ACTION_ACQUIRE:
	case ACTION_UPDATE:
	case ACTION_MERGE:
		if (live)
			err = replace(holds, event, live);
		return err ?: acquire(holds, event, false, touched);
	case ACTION_RELEASE:
		if (!live)
			return 0;
		blame(event, live->hold);
		return live_release(holds, live, event->time);
	case ACTION_HANDOVER:
		return live && event->wait ? hand_over(holds, event, live->hold) : 0;
	case ACTION_SAME:
		if (!live && event->id && object_has_contest(event->object))
			err = acquire(holds, event, true, touched);
		return err ?: live_add_total(holds, event->object, &event->holder, event->time,
					     (struct total){ .unchanged = 1 });
	case ACTION_STRAY:
		return live_add_total(holds, event->object, &event->holder, event->time,
				      (struct total){ .stray = 1 });
	case ACTION_GET:
	case ACTION_PUT:
		return count(holds, event, live, touched);
	case ACTION_EFFECT:
		return 0;
	}
	return -EINVAL;
}

/* If a count has fallen below its known holds, some owner has let go, and no event says which. */
static int doubt_owners(struct holds *holds, const struct hold_event *event)
{
	struct object *object = event->object;

	return object->owned && object->effective < object->known ? live_end_parts(holds, object, event->time) : 0;
}

/*
 * Keeps a hold by "?" for the part of the effective value that known holds do not explain.
 * @unseen means that the event is about a hold that began before the recording.
 */
static int explain_remainder(struct holds *holds, const struct hold_event *event, bool unseen)
{
	struct object *object = event->object;
	struct hold like, *old = object->remainder;
	s64 value = sub_clamped(object->effective, object->known);
	/* The opening list may be ahead of the first events, and so exceed their count. */
	bool needed = object->key.source->opened ? value > 0 : value;

	if (object_has_contest(object)) {
		/*
		 * Keep an unexplained hold when a known one ties with it, as it may still be
		 * there.
		 */
		value = object->effective;
		needed = value != (object->key.watch->combine == WC_COMBINE_LIMIT ? WC_DEFAULT_VALUE : 0) &&
			 (!object->nr_winners || (old && old->winner));
		/* Drop it if this event releases or updates an unseen hold of the same value. */
		if (old && unseen && old->value == event->old && object->nr_winners > 1)
			needed = false;
	}
	if (old && needed && old->value == value)
		return 0;

	object->remainder = NULL;
	if (old) {
		int err = live_end(holds, old, event->time);

		if (err)
			return err;
	}
	if (!needed)
		return 0;

	like = hold_like(event, 0, value, true);
	object->remainder = holds_new_hold(object, &like);
	return object->remainder ? live_judge(holds, object->remainder, event->time) : -ENOMEM;
}

int replay_event(struct holds *holds, const struct hold_event *event)
{
	struct hold *touched = NULL;
	struct live_id *live;
	int err = live_find(holds, event->object, event->id, &live);
	bool unseen = !live && event->id && (event->action != ACTION_ACQUIRE || event->old > 0);

	return err ?: apply(holds, event, live, &touched) ?:
	       live_set_effective(holds, event->object, event->effective, event->time) ?:
	       (touched ? live_judge(holds, touched, event->time) : 0) ?:
	       doubt_owners(holds, event) ?: explain_remainder(holds, event, unseen) ?:
	       (touched ? live_park(holds, touched) : 0);
}
