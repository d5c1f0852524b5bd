// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/batches.h"
#include "model/live.h"

/* The time from @since to @until, less any that was before the recording or before --from. */
static s64 recorded_time(const struct holds *holds, const struct hold *hold, s64 since, s64 until)
{
	const struct source *source = hold->object->key.source;
	s64 start = MAX(source->opened, holds_from(holds, source));

	return elapsed(MAX(since, start), until);
}

static int end_reign(struct holds *holds, struct hold *hold, s64 time)
{
	struct reign *reign;

	hold->won_ns = add_clamped(hold->won_ns, recorded_time(holds, hold, hold->winning_since, time));
	if (!holds->keep_history || !object_has_contest(hold->object))
		return 0;

	reign = array_add(&hold->object->reigns, sizeof(*reign));
	if (!reign)
		return -ENOMEM;
	*reign = (struct reign){ hold, hold->winning_since, time };
	return 0;
}

int live_set_winner(struct holds *holds, struct hold *hold, bool winner, s64 time)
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

int live_judge(struct holds *holds, struct hold *hold, s64 time)
{
	const struct object *object = hold->object;

	/* Every hold of a sum wins, except an unpaired count of 0 or less, which holds nothing. */
	if (!object_has_contest(object))
		return live_set_winner(holds, hold, !object->unpaired || hold->value > 0, time);
	return live_set_winner(holds, hold, hold->value == object->effective && hold->value != WC_DEFAULT_VALUE,
			       time);
}

int live_add_total(struct holds *holds, const struct object *object, const struct holder *holder,
		   s64 time, struct total total)
{
	if (time < holds_from(holds, object->key.source))
		return 0;
	if (object->key.source->timeless)
		total.held_ns = total.winning_ns = total.longest_ns = 0;
	total.key.watch = object->key.watch;
	total.key.side = object->key.source->side;
	total.key.caller = holder->caller;
	total.key.stack = holder->stack;
	total.key.cause = holder->cause;
	if (holds->keep_history)
		total.key.trail = (struct total_trail){ object, holder->task, holder->process };
	return totals_add(&holds->totals, &total);
}

/* Adds @hold's time up to @time to the totals. For a wait, that is since its last handover. */
static int total_hold(struct holds *holds, const struct hold *hold, s64 time)
{
	bool is_section = hold->object->key.watch->combine == WC_COMBINE_LONGEST;
	s64 held_ns = recorded_time(holds, hold, MAX(hold->since, hold->handed_at), time);
	s64 from = holds_from(holds, hold->object->key.source);

	/* A section in the opening list ended before the recording began. */
	if (hold->unexplained || hold->owed || hold->holder.owner || (is_section && hold->listed))
		return 0;
	/* A section is reported when it ends, with its length as its value. */
	if (is_section) {
		time = hold->since;
		held_ns = MIN(MAX(hold->value, 0), from ? elapsed(from, time) : INT64_MAX);
	}
	return live_add_total(holds, hold->object, &hold->holder, time, (struct total){
		.key.blocker = hold->wait ? hold->wait->blocker : NULL,
		.holds = !hold_is_counted_earlier(holds, hold),
		.held_ns = held_ns, .longest_ns = held_ns,
		.winning_ns = hold->object->key.watch->combine == WC_COMBINE_LIMIT ? hold->won_ns : held_ns,
	});
}

int live_hand_over(struct holds *holds, struct hold *hold, s64 time)
{
	int err = total_hold(holds, hold, time);

	if (holds->keep_history) {
		struct hold *part = malloc(sizeof(*part));

		if (!part)
			return -ENOMEM;
		*part = *hold;
		part->until = time;
		part->is_past_part = true;
		LIST_INSERT_HEAD(&hold->object->ended, part, link);
	}
	hold->handed_at = time;
	return err;
}

int live_end(struct holds *holds, struct hold *hold, s64 time)
{
	int err = live_set_winner(holds, hold, false, time) ?: total_hold(holds, hold, time);

	hold->until = time;
	LIST_REMOVE(hold, link);
	/* A history does not list the holds of memory. */
	if (holds->keep_history && !watch_is_memory(hold->object->key.watch))
		LIST_INSERT_HEAD(&hold->object->ended, hold, link);
	else
		free(hold);
	return err;
}

static struct live_id *find_id(const struct holds *holds, struct object *object, u64 id)
{
	struct id_key key = { object, id };

	return map_find(&holds->ids, &key, sizeof(key));
}

/* Adds a copy of @like, which events can then find by its id. */
static int add_id(struct holds *holds, struct object *object, const struct hold *like, struct hold **hold)
{
	struct id_key key = { object, like->id };
	struct live_id *live;

	*hold = holds_new_hold(object, like);
	live = *hold ? map_intern(&holds->ids, struct live_id, key, &key, sizeof(key)) : NULL;
	if (!live)
		return -ENOMEM;
	live->hold = *hold;
	return 0;
}

static struct hold unparked(const struct parked_hold *parked)
{
	struct hold hold = batch_member(parked->batch);

	hold.id = parked->id;
	hold.value = parked->value;
	hold.since = hold.winning_since = parked->since;
	return hold;
}

int live_find(struct holds *holds, struct object *object, u64 id, struct live_id **live)
{
	struct parked_hold parked;
	struct hold like, *hold;
	int err;

	*live = find_id(holds, object, id);
	if (*live || !parked_take(&holds->parked, object, id, &parked))
		return 0;
	like = unparked(&parked);
	err = add_id(holds, object, &like, &hold);
	*live = find_id(holds, object, id);
	return err;
}

int live_park(struct holds *holds, struct hold *hold)
{
	struct parked_hold parked = { .id = hold->id, .since = hold->since, .value = hold->value };

	if (!batches_take(holds, hold) || map_count(&holds->ids) <= MAX_SINGLES || !hold->id ||
	    hold->more || hold->object->unpaired || parked.value != hold->value)
		return 0;
	parked.batch = batch_of(holds, hold);
	if (!parked.batch || parked_add(&holds->parked, &parked))
		return -ENOMEM;
	map_remove(&holds->ids, find_id(holds, hold->object, hold->id));
	LIST_REMOVE(hold, link);
	free(hold);
	return 0;
}

int live_release(struct holds *holds, struct live_id *live, s64 time)
{
	struct hold *hold = live->hold;

	hold->object->known = sub_clamped(hold->object->known, hold->value);
	if (!--hold->object->nr_live)
		hold->object->unpaired = false;
	map_remove(&holds->ids, live);
	return live_end(holds, hold, time);
}

int live_add(struct holds *holds, struct object *object, const struct hold *like, struct hold **hold)
{
	if (object_has_contest(object) && object->nr_live == MAX_REQUESTS)
		return -E2BIG;
	object->known = add_clamped(object->known, like->value);
	object->nr_live++;
	return add_id(holds, object, like, hold);
}

int live_set_effective(struct holds *holds, struct object *object, s64 effective, s64 time)
{
	bool first = holds->keep_history && !object->steps.count;
	struct hold *hold;
	int err = 0;

	if (object->effective == effective && !first)
		return 0;
	object->effective = effective;

	if (holds->keep_history) {
		struct step *step = array_add(&object->steps, sizeof(*step));

		if (!step)
			return -ENOMEM;
		*step = (struct step){ time, effective };
	}
	if (object_has_contest(object))
		LIST_FOREACH(hold, &object->live, link)
			err = err ?: live_judge(holds, hold, time);
	return err;
}

int live_end_parts(struct holds *holds, struct object *object, s64 time)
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
		err = live_end(holds, hold, time);
	}
	return err;
}

static int finish_parked(struct holds *holds, s64 time)
{
	const struct parked_hold *parked;
	int err = 0;

	array_for_each(parked, &holds->parked.entries) {
		struct hold hold;

		if (!parked->batch)
			continue;
		hold = unparked(parked);
		err = err ?: total_hold(holds, &hold, time) ?: batch_add(parked->batch, &hold);
	}
	parked_free(&holds->parked);
	return err;
}

int live_finish(struct holds *holds, struct source *source)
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
	return err ?: finish_parked(holds, source->now);
}
