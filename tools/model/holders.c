// SPDX-License-Identifier: GPL-2.0-or-later
#include "common/netting.h"
#include "model/holders.h"

/* A thread matches by its process too, and an owner stands in for the caller. */
bool holders_want_holder(const struct filter *filter, const struct holder *holder)
{
	return (filter_wants_hit(filter, holder->task, holder->pid, holder->cause) ||
		(holder->process && filter_wants_task(filter, holder->process, holder->tgid))) &&
	       (holder->owner ? filter_wants_owner(filter, holder->owner) :
				filter_wants_caller(filter, holder->caller));
}

bool holders_want_hold(const struct filter *filter, const struct hold *hold)
{
	return filter_wants_event(filter, hold->object->key.watch->name) &&
	       holders_want_holder(filter, &hold->holder);
}

/* Totals are not kept by task, so a filter on tasks excludes all of them. */
bool holders_want_total(const struct filter *filter, const struct total *total)
{
	return !filter->tasks && filter_wants_event(filter, total->key.watch->name) &&
	       filter_wants_caller(filter, total->key.caller);
}

s64 holders_hidden(const struct report *report, const struct watch *watch)
{
	s64 hidden = watch->coverage.hidden;
	const struct object *object;
	const struct hold *hold;

	map_for_each(object, &report->holds.objects)
		if (object->key.watch == watch && !object_is_rest(object))
			LIST_FOREACH(hold, &object->live, link)
				if (!holders_want_hold(&report->filter, hold))
					hidden = add_clamped(hidden, hold_count(hold));
	return hidden;
}

/* Merges offsets and drops the stack and the cause, unless @by asks for them. */
static int coarsen(struct holders *holders, struct site **caller, struct stack **stack,
		   struct cause **cause, unsigned int by)
{
	if (view_cause(&holders->causes, &holders->stacks, cause, by))
		return -ENOMEM;
	if (!(by & KEY_SITE))
		*caller = by & CALLER_KEYS ? (*caller)->function : NULL;
	if (!*stack || !(by & KEY_STACK)) {
		*stack = NULL;
		return 0;
	}
	*stack = view_stack(&holders->stacks, *stack, by);
	return *stack ? 0 : -ENOMEM;
}

const char *holders_module_of(const struct site *caller)
{
	return caller->flags & SITE_UNKNOWN ? caller->name : caller->module;
}

/* The members of @holder that @by asks for. A task that is not known to be a thread is a process. */
static struct holder keyed_holder(const struct holder *holder, unsigned int by)
{
	struct holder keyed = {
		.caller = holder->caller,
		.stack = holder->stack,
		.cause = holder->cause,
		.owner = by & CALLER_KEYS ? holder->owner : NULL,
		.task = by & (KEY_TASK | KEY_PID) ? holder->task : NULL,
		.pid = by & KEY_PID ? holder->pid : NO_PID,
		.tgid = NO_PID,
	};

	if ((by & KEY_PROCESS) || ((by & KEY_PID) && holder->process)) {
		keyed.process = holder->process ?: holder->task;
		keyed.tgid = holder->process ? holder->tgid : holder->pid;
	}
	return keyed;
}

static s64 combine_values(const struct holder_row *row, const struct hold *hold)
{
	if (!row->holds)
		return hold->value;
	if (row->key.watch->combine == WC_COMBINE_LIMIT)
		return limit_compare(hold->object, hold->value, row->value) < 0 ? hold->value : row->value;
	return row->key.watch->combine == WC_COMBINE_LONGEST ? MAX(row->value, hold->value) :
							       add_clamped(row->value, hold->value);
}

/* Greater for a netting that says less about the holder. */
static size_t netting_rank(const char *netted)
{
	static const char *const ranks[] = WC_NETTING_NAMES;

	for (size_t i = WC_NETTED_HANDLE; netted && i < ARRAY_SIZE(ranks); i++)
		if (!strcmp(ranks[i], netted))
			return i;
	return WC_NETTED_NOT_YET;
}

static void add_to_row(const struct holds *holds, struct holder_row *row, const struct hold *hold,
		       bool by_count)
{
	s64 now = row->key.source->now, age_ns = elapsed(hold->since, now);
	s64 youngest_ns = elapsed(add_clamped(hold->since, hold->spread_ns), now);

	row->unexplained = hold->unexplained && (!row->holds || row->unexplained);
	row->exited = hold->exited && (!row->holds || row->exited);
	row->winner |= hold->winner;
	row->older |= hold->older;
	row->youngest_ns = row->holds ? MIN(row->youngest_ns, youngest_ns) : youngest_ns;
	row->age_ns = MAX(row->age_ns, age_ns);
	row->held_ns = add_clamped(row->held_ns, holds_time_in_range(holds, row->key.source, age_ns));
	row->value = combine_values(row, hold);
	if (row->holds < NR_EXAMPLES)
		row->examples[row->holds] = hold;
	if (row->key.watch->style == STYLE_OWN && netting_rank(hold->netted) > netting_rank(row->netted))
		row->netted = hold->netted;
	row->holds = add_clamped(row->holds, hold_count(hold));
	row->weight = by_count ? row->holds : 0;
	if (hold->winner && row->key.hold)
		row->winning_ns = elapsed(hold->winning_since, now);
}

/* Whether @by asks for at least the rows that are shown by default. */
static bool keys_are_fine(unsigned int by)
{
	return (by & KEY_EVENT) && (by & CALLER_KEYS);
}

/* The values of different limits cannot be combined. Those of some other watches should not be by default. */
bool holders_are_by_object(const struct watch *watch, unsigned int by)
{
	return (by & KEY_OBJECT) || watch->combine == WC_COMBINE_LIMIT ||
	       ((watch->has_kinds || watch->style == STYLE_MODULES || watch_is_locks(watch)) && keys_are_fine(by));
}

struct holder_row *holders_row_of(struct holders *holders, const struct hold *hold, unsigned int by)
{
	const struct object_key *object = &hold->object->key;
	bool alone = !watch_is_grouped(object->watch) && keys_are_fine(by);
	bool by_object = alone || holders_are_by_object(object->watch, by);
	/* Where puts were matched with gets by process, that is all that names the holder. */
	bool by_process = object->watch->style == STYLE_OWN && hold->netted && keys_are_fine(by) &&
			  !strcmp(hold->netted, "process");
	struct holder_row wanted = { .key = {
		.watch = object->watch,
		.source = object->source,
		.object = by_object ? hold->object : NULL,
		.hold = alone ? hold : NULL,
		.module = by & KEY_MODULE ? holders_module_of(hold->holder.caller) : NULL,
		.holder = keyed_holder(&hold->holder, alone || by_process ? by | KEY_PID : by),
		.idle = hold->idle,
		.unloaded = hold->unloaded,
		.is_rest = object_is_rest(hold->object),
	} };
	struct holder *holder = &wanted.key.holder;

	if (coarsen(holders, &holder->caller, &holder->stack, &holder->cause,
		    alone ? by | KEY_CAUSE_HOPS : by))
		return NULL;
	return map_intern(&holders->rows, struct holder_row, key, &wanted.key, sizeof(wanted.key));
}

static int add_hold(struct holders *holders, const struct holds *holds, const struct hold *hold,
		    unsigned int by, bool by_count)
{
	struct holder_row *row = holders_row_of(holders, hold, by);

	if (!row)
		return -ENOMEM;
	add_to_row(holds, row, hold, by_count);
	return 0;
}

struct total *holders_total_of(struct holders *holders, struct total_key key, unsigned int by)
{
	if (by & KEY_MODULE)
		key.module = holders_module_of(key.caller);
	if (!(by & KEY_TRAIL))
		key.trail = (struct total_trail){};
	if (coarsen(holders, &key.caller, &key.stack, &key.cause, by))
		return NULL;
	return map_intern(&holders->totals, struct total, key, &key, sizeof(key));
}

static int add_total(struct holders *holders, struct total total, unsigned int by)
{
	const struct total *sum = holders_total_of(holders, total.key, by);

	if (!sum)
		return -ENOMEM;
	total.key = sum->key;
	return totals_add(&holders->totals, &total);
}

/* Orders by closeness to winning: lowest first for an upper limit, otherwise highest first. */
static int compare_values(const struct holder_row *a, const struct holder_row *b)
{
	if (a->key.watch->combine != WC_COMBINE_LIMIT)
		return COMPARE(b->value, a->value);
	return COMPARE(b->winner, a->winner) ?: limit_compare(a->key.object, a->value, b->value);
}

static int compare_objects(const struct object *a, const struct object *b)
{
	return a ? strverscmp(a->key.name, b->key.name) ?: strverscmp(a->key.instance, b->key.instance) : 0;
}

static int compare_rows(const void *left, const void *right)
{
	const struct holder_row *a = left, *b = right;
	bool objects_first = a->key.hold || a->key.watch->combine == WC_COMBINE_LIMIT;

	return strcmp(a->key.watch->name, b->key.watch->name) ?:
	       strverscmp(a->key.source->name, b->key.source->name) ?:
	       COMPARE((uintptr_t)a->key.source, (uintptr_t)b->key.source) ?:
	       (objects_first ? compare_objects(a->key.object, b->key.object) : 0) ?:
	       COMPARE(a->key.idle, b->key.idle) ?:
	       (objects_first ? 0 : COMPARE(b->key.unloaded, a->key.unloaded)) ?: COMPARE(b->weight, a->weight) ?:
	       compare_values(a, b) ?: COMPARE(a->unexplained, b->unexplained) ?:
	       strverscmp(a->key.holder.owner ?: "", b->key.holder.owner ?: "") ?:
	       COMPARE(b->age_ns, a->age_ns) ?:
	       site_compare(a->key.holder.caller, b->key.holder.caller) ?:
	       stack_compare(a->key.holder.stack, b->key.holder.stack) ?:
	       cause_compare(a->key.holder.cause, b->key.holder.cause) ?:
	       compare_objects(a->key.object, b->key.object);
}

static int compare_blockers(const struct blocker *a, const struct blocker *b)
{
	if (!a || !b)
		return COMPARE(!!a, !!b);
	return task_compare(a->task, b->task) ?: COMPARE(a->pid, b->pid) ?:
	       strcmp(a->unnamed ?: "", b->unnamed ?: "");
}

static int compare_totals(const void *left, const void *right)
{
	const struct total *a = left, *b = right;

	return strcmp(a->key.watch->name, b->key.watch->name) ?: COMPARE(b->held_ns, a->held_ns) ?:
	       COMPARE(b->holds, a->holds) ?: site_compare(a->key.caller, b->key.caller) ?:
	       stack_compare(a->key.stack, b->key.stack) ?: cause_compare(a->key.cause, b->key.cause) ?:
	       compare_blockers(a->key.blocker, b->key.blocker);
}

static int compare_total_counts(const void *left, const void *right)
{
	const struct total *a = left, *b = right;

	return strcmp(a->key.watch->name, b->key.watch->name) ?: COMPARE(b->holds, a->holds) ?:
	       compare_totals(a, b);
}

void holders_sort_totals(struct map *totals, bool by_count)
{
	map_sort(totals, by_count ? compare_total_counts : compare_totals);
}

int holders_build(struct holders *holders, const struct report *report, unsigned int by,
		  bool by_count)
{
	const struct filter *filter = &report->filter;
	struct object *object;
	struct total *total;
	struct hold *hold;
	int err = 0;

	*holders = (struct holders){};
	map_for_each(object, &report->holds.objects)
		LIST_FOREACH(hold, &object->live, link)
			if (holders_want_hold(filter, hold))
				err = err ?: add_hold(holders, &report->holds, hold, by, by_count);

	/* The module keeps totals by caller and cause alone. */
	map_for_each(total, &report->holds.totals)
		if ((by & (CALLER_KEYS | KEY_MODULE | KEY_CAUSE)) && holders_want_total(filter, total))
			err = err ?: add_total(holders, *total, by);

	map_sort(&holders->rows, compare_rows);
	holders_sort_totals(&holders->totals, by_count);
	return err;
}

void holders_free(struct holders *holders)
{
	map_free(&holders->rows);
	map_free(&holders->totals);
	map_free(&holders->stacks);
	map_free(&holders->causes);
}
