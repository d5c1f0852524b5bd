// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/holders.h"

bool holders_want_hold(const struct filter *filter, const struct hold *hold)
{
	return filter_wants_event(filter, hold->object->key.watch->name) &&
	       filter_wants_task(filter, hold->holder.task, hold->holder.pid) &&
	       filter_wants_caller(filter, hold->holder.caller);
}

/* Totals are not kept by task, so a filter on tasks excludes all of them. */
bool holders_want_total(const struct filter *filter, const struct total *total)
{
	return !filter->tasks && filter_wants_event(filter, total->key.watch->name) &&
	       filter_wants_caller(filter, total->key.caller);
}

/* Merges offsets and drops the stack, unless @by asks for them. */
static int coarsen(struct holders *holders, struct site **caller, struct stack **stack,
		   unsigned int by)
{
	if (!(by & KEY_SITE))
		*caller = (*caller)->function;
	if (!*stack || !(by & KEY_STACK)) {
		*stack = NULL;
		return 0;
	}
	*stack = view_stack(&holders->stacks, *stack, by);
	return *stack ? 0 : -ENOMEM;
}

static struct holder_row *get_row(struct holders *holders, const struct holder_row *wanted)
{
	return map_intern(&holders->rows, struct holder_row, key, &wanted->key, sizeof(wanted->key));
}

static int add_hold(struct holders *holders, const struct hold *hold, unsigned int by)
{
	const struct object_key *object = &hold->object->key;
	bool grouped = watch_is_grouped(object->watch);
	s64 age_ns = elapsed(hold->since, object->source->now);
	struct holder_row *row, wanted = { .key = {
		.watch = object->watch,
		.source = object->source,
		.object = grouped ? NULL : hold->object,
		.hold = grouped ? NULL : hold,
		.caller = hold->holder.caller,
		.stack = hold->holder.stack,
		.task = !grouped || (by & (KEY_TASK | KEY_PID)) ? hold->holder.task : NULL,
	} };

	if (coarsen(holders, &wanted.key.caller, &wanted.key.stack, by))
		return -ENOMEM;
	row = get_row(holders, &wanted);
	if (!row)
		return -ENOMEM;

	row->unexplained = hold->unexplained && (!row->holds || row->unexplained);
	row->youngest_ns = row->holds ? MIN(row->youngest_ns, age_ns) : age_ns;
	row->age_ns = MAX(row->age_ns, age_ns);
	row->value = add_clamped(row->value, hold->value);
	row->holds++;
	if (hold->winner && !grouped)
		row->winning_ns = elapsed(hold->winning_since, object->source->now);
	return 0;
}

static int add_object(struct holders *holders, const struct object *object,
		      const struct filter *filter, unsigned int by)
{
	struct hold *hold;
	int err = 0;

	LIST_FOREACH(hold, &object->live, link)
		if (holders_want_hold(filter, hold))
			err = err ?: add_hold(holders, hold, by);
	return err;
}

static int add_total(struct holders *holders, struct total total, unsigned int by)
{
	return coarsen(holders, &total.key.caller, &total.key.stack, by) ?:
	       totals_add(&holders->totals, &total);
}

/* Orders by closeness to winning: lowest first for an upper limit, otherwise highest first. */
static int compare_values(const struct holder_row *a, const struct holder_row *b)
{
	const char *ending;

	if (!a->key.object || a->key.watch->combine != WC_COMBINE_LIMIT)
		return COMPARE(b->value, a->value);

	ending = strrchr(a->key.object->key.name, '/');
	return COMPARE(b->key.hold->winner, a->key.hold->winner) ?:
	       COMPARE(a->value == WC_DEFAULT_VALUE, b->value == WC_DEFAULT_VALUE) ?:
	       COMPARE(a->value, b->value) * (ending && !strcmp(ending, "/min") ? -1 : 1);
}

static int compare_rows(const void *left, const void *right)
{
	const struct holder_row *a = left, *b = right;

	return strcmp(a->key.watch->name, b->key.watch->name) ?:
	       strverscmp(a->key.source->name, b->key.source->name) ?:
	       COMPARE((uintptr_t)a->key.source, (uintptr_t)b->key.source) ?:
	       (a->key.object ? strverscmp(a->key.object->key.name, b->key.object->key.name) : 0) ?:
	       compare_values(a, b) ?: COMPARE(b->age_ns, a->age_ns) ?:
	       site_compare(a->key.caller, b->key.caller) ?:
	       stack_compare(a->key.stack, b->key.stack);
}

static int compare_totals(const void *left, const void *right)
{
	const struct total *a = left, *b = right;

	return strcmp(a->key.watch->name, b->key.watch->name) ?: COMPARE(b->held_ns, a->held_ns) ?:
	       COMPARE(b->holds, a->holds) ?: site_compare(a->key.caller, b->key.caller) ?:
	       stack_compare(a->key.stack, b->key.stack);
}

int holders_build(struct holders *holders, const struct report *report, unsigned int by)
{
	const struct filter *filter = &report->filter;
	struct object *object;
	struct total *total;
	int err = 0;

	*holders = (struct holders){};
	map_for_each(object, &report->holds.objects)
		err = err ?: add_object(holders, object, filter, by);

	map_for_each(total, &report->holds.totals)
		if (holders_want_total(filter, total))
			err = err ?: add_total(holders, *total, by);

	map_sort(&holders->rows, compare_rows);
	map_sort(&holders->totals, compare_totals);
	return err;
}

void holders_free(struct holders *holders)
{
	map_free(&holders->rows);
	map_free(&holders->totals);
	map_free(&holders->stacks);
}
