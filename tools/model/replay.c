// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The module has already decided each object's effective value, so a limit's
 * winners are simply the holds that ask for it. What the known holds leave
 * unexplained is given to "?", never to a caller that happens to be near.
 */
#include "model/replay.h"

struct live_id {
	struct id_key {
		struct object *object;
		u64 id;
	} key;
	struct hold *hold;
};

/* Whether some holds win and others lose. */
static bool has_contest(const struct object *object)
{
	return object->key.watch->combine != WC_COMBINE_SUM;
}

/* The time from @since to @until, less any that was before the recording. */
static s64 recorded_time(const struct hold *hold, s64 since, s64 until)
{
	return elapsed(MAX(since, hold->object->key.source->opened), until);
}

static int end_reign(struct holds *holds, struct hold *hold, s64 time)
{
	struct reign *reign;

	hold->won_ns = add_clamped(hold->won_ns, recorded_time(hold, hold->winning_since, time));
	if (!holds->keep_history || !has_contest(hold->object))
		return 0;

	reign = array_add(&hold->object->reigns, sizeof(*reign));
	if (!reign)
		return -ENOMEM;
	*reign = (struct reign){ hold, hold->winning_since, time };
	return 0;
}

static int set_winner(struct holds *holds, struct hold *hold, bool winner, s64 time)
{
	if (hold->winner == winner)
		return 0;

	hold->winner = winner;
	if (!winner) {
		hold->object->nr_winners--;
		return end_reign(holds, hold, time);
	}
	hold->object->nr_winners++;
	hold->winning_since = time;
	hold->idle_limit = NULL;
	return 0;
}

static int judge(struct holds *holds, struct hold *hold, s64 time)
{
	const struct object *object = hold->object;

	/* Every hold of a sum wins, except an unpaired count of 0 or less, which holds nothing. */
	if (!has_contest(object))
		return set_winner(holds, hold, !object->unpaired || hold->value > 0, time);
	return set_winner(holds, hold, hold->value == object->effective && hold->value != WC_DEFAULT_VALUE,
			  time);
}

static int add_total(struct holds *holds, const struct object *object, const struct holder *holder,
		     struct total total)
{
	if (object->key.source->timeless)
		total.held_ns = total.winning_ns = total.longest_ns = 0;
	total.key = (struct total_key){ object->key.watch, holder->caller, holder->stack, holder->cause, NULL };
	return totals_add(&holds->totals, &total);
}

static int total_hold(struct holds *holds, const struct hold *hold, s64 time)
{
	bool is_section = hold->object->key.watch->combine == WC_COMBINE_LONGEST;
	s64 held_ns = is_section ? MAX(hold->value, 0) : recorded_time(hold, hold->since, time);

	/* A section in the opening list ended before the recording began. */
	if (hold->unexplained || hold->owed || hold->holder.owner || (is_section && hold->listed))
		return 0;
	return add_total(holds, hold->object, &hold->holder, (struct total){
		.holds = 1, .held_ns = held_ns, .longest_ns = held_ns,
		.winning_ns = hold->object->key.watch->combine == WC_COMBINE_LIMIT ? hold->won_ns : held_ns,
	});
}

static int end_hold(struct holds *holds, struct hold *hold, s64 time)
{
	int err = set_winner(holds, hold, false, time) ?: total_hold(holds, hold, time);

	hold->until = time;
	LIST_REMOVE(hold, link);
	if (holds->keep_history)
		LIST_INSERT_HEAD(&hold->object->ended, hold, link);
	else
		free(hold);
	return err;
}

static struct hold hold_like(const struct hold_event *event, u64 id, s64 value, bool unexplained)
{
	struct holder nobody = { .caller = event->unknown, .pid = NO_PID };

	return (struct hold){
		.holder = unexplained ? nobody : event->holder,
		.id = id,
		.value = value,
		.since = event->time,
		.unexplained = unexplained,
	};
}

static int release(struct holds *holds, struct live_id *live, s64 time)
{
	struct hold *hold = live->hold;

	hold->object->known = sub_clamped(hold->object->known, hold->value);
	if (!--hold->object->nr_live)
		hold->object->unpaired = false;
	map_remove(&holds->ids, live);
	return end_hold(holds, hold, time);
}

/* Adds a copy of @like, which events can then find by its id. */
static int add_live(struct holds *holds, struct object *object, const struct hold *like,
		    struct hold **hold)
{
	struct id_key key = { object, like->id };
	struct live_id *live;

	if (has_contest(object) && object->nr_live == MAX_REQUESTS)
		return -E2BIG;

	*hold = holds_new_hold(object, like);
	live = *hold ? map_intern(&holds->ids, struct live_id, key, &key, sizeof(key)) : NULL;
	if (!live)
		return -ENOMEM;
	live->hold = *hold;
	object->known = add_clamped(object->known, like->value);
	object->nr_live++;
	return 0;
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
		like.netted = netting_of(like.holder.caller);
	}
	return add_live(holds, event->object, &like, hold);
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
		return release(holds, live, opened);
	}
	return release(holds, live, event->time);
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
		return live ? release(holds, live, event->time) : 0;
	case ACTION_SAME:
		if (!live && event->id && has_contest(event->object))
			err = acquire(holds, event, true, touched);
		return err ?: add_total(holds, event->object, &event->holder,
					(struct total){ .unchanged = 1 });
	case ACTION_STRAY:
		return add_total(holds, event->object, &event->holder, (struct total){ .stray = 1 });
	case ACTION_GET:
	case ACTION_PUT:
		return count(holds, event, live, touched);
	case ACTION_EFFECT:
		return 0;
	}
	return -EINVAL;
}

static int set_effective(struct holds *holds, const struct hold_event *event, bool first)
{
	struct object *object = event->object;
	struct hold *hold;
	int err = 0;

	if (object->effective == event->effective && !first)
		return 0;
	object->effective = event->effective;

	if (holds->keep_history) {
		struct step *step = array_add(&object->steps, sizeof(*step));

		if (!step)
			return -ENOMEM;
		*step = (struct step){ event->time, event->effective };
	}
	if (has_contest(object))
		LIST_FOREACH(hold, &object->live, link)
			err = err ?: judge(holds, hold, event->time);
	return err;
}

/* Ends the holds of a count that have no id, but for those that the closing list confirmed. */
static int end_parts(struct holds *holds, struct object *object, s64 time)
{
	struct hold *hold, *next;
	int err = 0;

	for (hold = LIST_FIRST(&object->live); hold && !err; hold = next) {
		next = LIST_NEXT(hold, link);
		if (hold->confirmed || !(hold == object->remainder || (!hold->id && hold->holder.owner)))
			continue;
		if (hold == object->remainder) {
			object->remainder = NULL;
		} else {
			object->known = sub_clamped(object->known, hold->value);
			object->owned = sub_clamped(object->owned, hold->value);
		}
		err = end_hold(holds, hold, time);
	}
	return err;
}

/* If a count has fallen below its known holds, some owner has let go, and no event says which. */
static int doubt_owners(struct holds *holds, const struct hold_event *event)
{
	struct object *object = event->object;

	return object->owned && object->effective < object->known ? end_parts(holds, object, event->time) : 0;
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

	if (has_contest(object)) {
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
		int err = end_hold(holds, old, event->time);

		if (err)
			return err;
	}
	if (!needed)
		return 0;

	like = hold_like(event, 0, value, true);
	object->remainder = holds_new_hold(object, &like);
	return object->remainder ? judge(holds, object->remainder, event->time) : -ENOMEM;
}

int replay_event(struct holds *holds, const struct hold_event *event)
{
	struct id_key key = { event->object, event->id };
	struct live_id *live = map_find(&holds->ids, &key, sizeof(key));
	bool unseen = !live && event->id && (event->action != ACTION_ACQUIRE || event->old > 0);
	struct hold *touched = NULL;

	return apply(holds, event, live, &touched) ?:
	       set_effective(holds, event, holds->keep_history && !event->object->steps.count) ?:
	       (touched ? judge(holds, touched, event->time) : 0) ?:
	       doubt_owners(holds, event) ?: explain_remainder(holds, event, unseen);
}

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
	} else if (!has_contest(object)) {
		object->known = add_clamped(object->known, row->value);
		object->owned = add_clamped(object->owned, row->value);
	}
	return old ? end_hold(holds, old, event->time) : 0;
}

int replay_opening(struct holds *holds, const struct hold_event *event, const struct hold *row)
{
	struct id_key key = { event->object, row->id };
	struct hold *hold, like = *row;
	int err;

	if (row->id && map_find(&holds->ids, &key, sizeof(key)))
		return 0;
	like.listed = true;
	like.winner = false;
	err = set_effective(holds, event, holds->keep_history && !event->object->steps.count) ?:
	      (row->id ? add_live(holds, event->object, &like, &hold) : add_part(holds, event, &like, &hold));
	return err ?: set_winner(holds, hold, row->winner, row->winning_since);
}

int replay_closing(struct holds *holds, const struct hold_event *event, const struct hold *row)
{
	struct hold *hold, like = *row;
	int err;

	if (has_contest(event->object))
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
	return err ?: set_winner(holds, hold, true, event->time);
}

int replay_close(struct holds *holds, const struct source *source, s64 time)
{
	struct object *object;
	int err = 0;

	map_for_each(object, &holds->objects) {
		struct hold_event event = { .object = object, .time = time };

		if (object->key.source != source || has_contest(object) ||
		    watch_is_grouped(object->key.watch))
			continue;
		err = err ?: end_parts(holds, object, time);
		event.effective = add_clamped(object->known, object->remainder ? object->remainder->value : 0);
		err = err ?: set_effective(holds, &event, holds->keep_history && !object->steps.count);
	}
	return err;
}

int replay_finish(struct holds *holds, struct source *source)
{
	struct object *object;
	struct hold *hold;
	int err = 0;

	map_free(&holds->ids);
	map_for_each(object, &holds->objects) {
		if (object->key.source != source)
			continue;
		LIST_FOREACH(hold, &object->live, link) {
			if (hold->winner)
				err = err ?: end_reign(holds, hold, source->now);
			err = err ?: total_hold(holds, hold, source->now);
		}
	}
	return err;
}
