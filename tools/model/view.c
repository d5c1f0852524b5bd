// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/view.h"

struct stack *view_stack(struct map *stacks, struct stack *stack, unsigned int by)
{
	struct site *frames[MAX_FRAMES];

	if (by & KEY_SITE)
		return stack;
	for (u32 i = 0; i < stack->depth; i++)
		frames[i] = stack->frames[i]->function;
	return names_stack(stacks, stack, frames);
}

int view_cause(struct map *causes, struct map *stacks, struct cause **cause, unsigned int by)
{
	struct cause shown;

	if (!*cause || !(by & KEY_CAUSE)) {
		*cause = NULL;
		return 0;
	}
	shown = **cause;
	if (!(by & KEY_SITE))
		shown.site = shown.site->function;
	if (!(by & (KEY_CAUSE_PID | KEY_PID)))
		shown.pid = NO_PID;
	if (!(by & KEY_CAUSE_HOPS))
		shown.hops = 0;
	if (!(by & KEY_STACK)) {
		shown.stack = NULL;
	} else if (shown.stack) {
		shown.stack = view_stack(stacks, shown.stack, by);
		if (!shown.stack)
			return -ENOMEM;
	}
	*cause = cause_intern(causes, &shown);
	return *cause ? 0 : -ENOMEM;
}

struct value row_value(const struct row *row, enum side side, u32 index)
{
	const struct sums *sums = row->sums[side] ? &row->sums[side]->sums : NULL;
	struct value value = sums && !sums->mixed ? sums->of[index] : (struct value){};
	const struct tally *first = &row->tally[side];

	if (index)
		return value;
	/* Cells with no sums add to the first value too, and have no names. */
	return (struct value){
		*first,
		value.tally.least == first->least ? value.least_name : NULL,
		value.tally.greatest == first->greatest ? value.greatest_name : NULL,
	};
}

const struct tally *row_time(const struct row *row, enum side side)
{
	static const struct tally none;

	return row->sums[side] ? &row->sums[side]->sums.time : &none;
}

const struct value_set *row_value_set(const struct row *row, enum side side)
{
	return row->sums[side] && !row->sums[side]->sums.mixed ? row->sums[side]->sums.set : NULL;
}

s64 row_weight(const struct row *row, enum side side, enum order order)
{
	const struct value_set *set = row_value_set(row, side);
	const struct tally *tally = &row->tally[side];

	if (order == ORDER_COUNT)
		return tally->count;
	if (order == ORDER_SLOWEST)
		return row_time(row, side)->greatest;
	if (order == ORDER_TIME)
		tally = row_time(row, side);
	else if (set && set->summed)
		tally = &row->sums[side]->sums.of[set->summed].tally;
	return tally_has_sum(tally) ? tally->sum : 0;
}

/* A duration that is the first value is a key by its bucket, as it is in the module. */
static void copy_details(struct cell_key *key, const struct cell_key *cell, unsigned int by)
{
	if ((by & KEY_VALUE) || ((by & KEY_TEXT) && !cell->has_value)) {
		key->text = cell->text;
		key->is_cut = cell->is_cut;
	}
	if ((by & KEY_DURATION) || ((by & KEY_VALUE) && value_is_duration(cell->set, 0))) {
		key->has_bucket = cell->has_bucket;
		key->bucket = cell->bucket;
	}
}

struct row *view_row_of(struct view *view, const struct cell_key *cell, unsigned int by)
{
	struct row row = {
		.key.event = by & KEY_EVENT ? cell->event : NULL,
		.key.task = by & (KEY_TASK | KEY_PID) ? cell->task : NULL,
		.key.cause = cell->cause,
		.key.pid = by & KEY_PID ? cell->pid : NO_PID,
		.key.cpu = by & KEY_CPU ? cell->cpu : NO_CPU,
		.key.has_value = by & KEY_VALUE ? cell->has_value : 0,
		.key.value = by & KEY_VALUE ? cell->value : 0,
	};

	if (cell->has_sums)
		copy_details(&row.key, cell, by);
	if (by & CALLER_KEYS)
		row.key.caller = by & KEY_SITE ? cell->caller : cell->caller->function;
	if (by & (CALLER_KEYS | KEY_MODULE))
		row.module = cell->caller->module;
	if ((by & KEY_STACK) && cell->stack) {
		row.key.stack = view_stack(&view->stacks, cell->stack, by);
		if (!row.key.stack)
			return NULL;
	}
	if (view_cause(&view->causes, &view->stacks, &row.key.cause, by))
		return NULL;
	return map_intern(&view->rows, struct row, key, &row, offsetof(struct row, tally));
}

struct row *view_find(struct view *view, const struct cell_key *key)
{
	struct row row = { .key = *key, .module = key->caller->module };

	return map_find(&view->rows, &row, offsetof(struct row, tally));
}

static int add_task(struct view *view, struct row *row, const struct cell *cell)
{
	struct row_task wanted = { .key = { row, cell->key.task } }, *task;

	task = map_intern(&view->tasks, struct row_task, key, &wanted.key, sizeof(wanted.key));
	if (!task)
		return -ENOMEM;
	task->count = add_clamped(task->count, cell->tally.count);
	return 0;
}

/* Call it before the cell is added to the row's tally. */
static int add_sums(struct row *row, const struct cell *cell)
{
	const struct cell_key *key = &cell->key;
	struct timed_sums *sums = row->sums[key->side];

	if (!key->has_sums) {
		if (sums && sums->sums.set && cell->tally.flags)
			sums->sums.mixed = true;
		return 0;
	}
	if (!sums) {
		sums = calloc(1, sizeof(*sums));
		if (!sums)
			return -ENOMEM;
		sums->sums.mixed = key->set && row->tally[key->side].flags;
		row->sums[key->side] = sums;
	}
	sums_add(&sums->sums, cell->sums);
	if (key->has_bucket)
		sums->histogram[key->bucket] = add_clamped(sums->histogram[key->bucket], cell->tally.count);
	return 0;
}

static int add_cell(struct view *view, const struct cell *cell, unsigned int by)
{
	const struct event *event = cell->key.event;
	struct row *row = view_row_of(view, &cell->key, by);
	enum side side = cell->key.side;
	s64 age_ns = event->probe->age_ns[side];

	if (!row || add_sums(row, cell))
		return -ENOMEM;

	row->cell = cell;
	if (cell->tally.flags) {
		bool first = !row->tally[SIDE_AFTER].flags && !row->tally[SIDE_BEFORE].flags;

		row->unit = first || row->unit == event->key.unit ? event->key.unit : NULL;
	}
	tally_add(&row->tally[side], &cell->tally);
	view->total[side] = add_clamped(view->total[side], cell->tally.count);

	view->timed[side] |= age_ns > 0;
	if (age_ns <= 0)
		row->rate[side] = -1;
	else if (row->rate[side] >= 0)
		row->rate[side] += (double)cell->tally.count * NSEC_PER_SEC / (double)age_ns;

	return cell->key.task ? add_task(view, row, cell) : 0;
}

static int compare_events(const struct event *a, const struct event *b)
{
	if (a == b)
		return 0;
	return strcmp(a->key.name, b->key.name) ?: strcmp(a->key.target, b->key.target) ?:
	       strverscmp(a->key.object, b->key.object) ?: COMPARE(b->key.unloaded, a->key.unloaded);
}

static int compare_rows(const void *left, const void *right)
{
	const struct row *a = left, *b = right;

	return COMPARE(b->weight, a->weight) ?:
	       COMPARE(b->tally[SIDE_AFTER].count, a->tally[SIDE_AFTER].count) ?:
	       compare_events(a->key.event, b->key.event) ?:
	       site_compare(a->key.caller, b->key.caller) ?:
	       strcmp(a->module ?: "", b->module ?: "") ?:
	       stack_compare(a->key.stack, b->key.stack) ?:
	       cause_compare(a->key.cause, b->key.cause) ?: task_compare(a->key.task, b->key.task) ?:
	       COMPARE(a->key.pid, b->key.pid) ?: COMPARE(a->key.cpu, b->key.cpu) ?:
	       COMPARE(a->key.value, b->key.value) ?: strcmp(a->key.text ?: "", b->key.text ?: "") ?:
	       COMPARE(a->key.is_cut, b->key.is_cut) ?: COMPARE(a->key.bucket, b->key.bucket);
}

/* Sorts by rising count: tasks are then pushed on their row's list, which reverses the order. */
static int compare_tasks(const void *left, const void *right)
{
	const struct row_task *a = left, *b = right;

	return COMPARE(a->count, b->count) ?: strcmp(b->key.task->comm, a->key.task->comm);
}

static void finish_row(const struct view *view, struct row *row, bool is_diff, enum order order)
{
	for (int side = 0; side < NR_SIDES; side++) {
		if (!view->timed[side])
			row->rate[side] = -1;
		if (!row->unit || (row->sums[side] && row->sums[side]->sums.mixed))
			row->tally[side].flags = 0;
	}
	row->weight = sub_clamped(row_weight(row, SIDE_AFTER, order), row_weight(row, SIDE_BEFORE, order));
	if (is_diff && row->weight < 0)
		row->weight = sub_clamped(0, row->weight);
}

int view_build(struct view *view, const struct report *report, unsigned int by, enum order order)
{
	struct row_task *task;
	struct cell *cell;
	struct row *row;

	*view = (struct view){};
	map_for_each(cell, &report->profile.cells) {
		int err = add_cell(view, cell, by);

		if (err)
			return err;
	}

	map_for_each(row, &view->rows)
		finish_row(view, row, report->is_diff, order);
	map_sort(&view->rows, compare_rows);

	map_sort(&view->tasks, compare_tasks);
	map_for_each(task, &view->tasks) {
		row = task->key.row;
		task->next = row->tasks;
		row->tasks = task;
		row->nr_tasks++;
	}
	return 0;
}

void view_free(struct view *view)
{
	struct row *row;

	map_for_each(row, &view->rows)
		for (int side = 0; side < NR_SIDES; side++)
			free(row->sums[side]);
	map_free(&view->rows);
	map_free(&view->tasks);
	map_free(&view->stacks);
	map_free(&view->causes);
}
