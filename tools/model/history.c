// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/history.h"
#include "model/holders.h"

static bool has_history(const struct report *report, const struct object *object)
{
	return object->steps.count && !object->key.source->timeless &&
	       filter_wants_event(&report->filter, object->key.watch->name);
}

bool history_exists(const struct report *report)
{
	const struct object *object;

	map_for_each(object, &report->holds.objects)
		if (has_history(report, object))
			return true;
	return false;
}

/* An irqs-off or preempt-off section is reported when it ends, with its length as its value. */
static struct period period_of(const struct hold *hold, s64 until, bool is_live)
{
	bool older = hold->older || hold->unexplained || hold->holder.owner;

	if (hold->object->key.watch->combine == WC_COMBINE_LONGEST)
		return (struct period){ hold, elapsed(MAX(hold->value, 0), hold->since), hold->since, false, false };
	return (struct period){ hold, hold->since, MAX(until, hold->since), older, is_live };
}

static int add_period(const struct history *history, const struct filter *filter,
		      struct array *periods, struct period period)
{
	const struct hold *hold = period.hold;
	struct period *added;

	if (hold->is_past_part && !history->splits_waits)
		return 0;
	if (hold->handed_at && history->splits_waits) {
		period.since = MIN(hold->handed_at, period.until);
		period.began_earlier = true;
	}
	if (period.until < history->from || !holders_want_holder(filter, &hold->holder))
		return 0;
	added = array_add(periods, sizeof(*added));
	if (!added)
		return -ENOMEM;
	*added = period;
	added->since = MAX(period.since, history->from);
	added->began_earlier |= period.since < history->from;
	return 0;
}

static int compare_periods(const void *left, const void *right)
{
	const struct period *a = left, *b = right;

	return COMPARE(a->since, b->since) ?: COMPARE(a->until, b->until) ?:
	       COMPARE(a->hold->id, b->hold->id);
}

static int add_periods(struct history *history, const struct filter *filter)
{
	const struct object *object = history->object;
	const struct reign *reign;
	const struct hold *hold;
	int err = 0;

	LIST_FOREACH(hold, &object->ended, link)
		err = err ?: add_period(history, filter, &history->holds, period_of(hold, hold->until, false));
	LIST_FOREACH(hold, &object->live, link)
		err = err ?: add_period(history, filter, &history->holds, period_of(hold, history->until, true));
	array_for_each(reign, &object->reigns)
		if (reign->since < reign->until && object->key.watch->combine == WC_COMBINE_LIMIT)
			err = err ?: add_period(history, filter, &history->reigns,
						(struct period){ reign->hold, reign->since, reign->until, false, false });

	array_sort(&history->holds, sizeof(struct period), compare_periods);
	array_sort(&history->reigns, sizeof(struct period), compare_periods);
	return err;
}

static int add_steps(struct history *history)
{
	struct step *last = NULL;
	const struct step *step;

	array_for_each(step, &history->object->steps) {
		s64 time = MAX(step->time, last ? last->time : history->from);

		if (!last || time > history->from)
			last = array_add(&history->steps, sizeof(*last));
		if (!last)
			return -ENOMEM;
		*last = (struct step){ time, step->effective };
	}
	return 0;
}

static int compare_objects(const void *left, const void *right)
{
	const struct object_key *a = &((const struct history *)left)->object->key;
	const struct object_key *b = &((const struct history *)right)->object->key;

	return strverscmp(a->source->name, b->source->name) ?:
	       COMPARE((uintptr_t)a->source, (uintptr_t)b->source) ?:
	       COMPARE(a->watch->combine, b->watch->combine) ?:
	       COMPARE(strcmp(a->watch->unit, UNIT_KHZ) != 0, strcmp(b->watch->unit, UNIT_KHZ) != 0) ?:
	       strcmp(a->watch->name, b->watch->name) ?: strverscmp(a->name, b->name) ?:
	       strverscmp(a->instance, b->instance);
}

static int visit(struct historian *historian, struct history *history, const struct filter *filter)
{
	const struct object_key *key = &history->object->key;
	int err;

	history->splits_waits = historian->splits_waits;
	history->until = key->source->now;
	history->from = MIN(key->source->since, history->until);
	err = add_steps(history) ?: watch_is_memory(key->watch) ? 0 : add_periods(history, filter);
	err = err ?: historian->visit(historian, history);

	free(history->steps.items);
	free(history->holds.items);
	free(history->reigns.items);
	return err;
}

int history_walk(struct historian *historian, const struct report *report)
{
	struct array histories = {};
	const struct object *object;
	struct history *history;
	int err = 0;

	map_for_each(object, &report->holds.objects) {
		if (!has_history(report, object))
			continue;
		history = array_add(&histories, sizeof(*history));
		if (history)
			history->object = object;
		else
			err = -ENOMEM;
	}
	array_sort(&histories, sizeof(*history), compare_objects);
	array_for_each(history, &histories)
		err = err ?: visit(historian, history, &report->filter);
	free(histories.items);
	return err;
}
