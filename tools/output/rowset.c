// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/holders.h"
#include "output/draft.h"
#include "output/escape.h"
#include "output/rowset.h"
#include "output/rowset_locks.h"
#include "output/rowset_values.h"

#define COLUMNS(...)	((const char *const []){ __VA_ARGS__, NULL })
#define LINE		"source", "line"
#define KEYS		"target", "object", "site", "task", "pid", "cpu", "value", "stack", LINE

static const struct rowset callers_rowset = { "callers", COLUMNS("event", "caller", "module",
	"count", "share", "rate", "unit", "sum", "last", "least", "greatest", "tasks", KEYS) };
static const struct rowset changes_rowset = { "changes", COLUMNS("event", "caller", "module",
	"before", "after", "change", "rate_before", "rate_after", "rate_change", "unit",
	"sum_before", "sum_after", KEYS) };
static const struct rowset growth_rowset = { "changes", COLUMNS("watch", "object", "caller", "module",
	"owner", "before", "after", "change", "unit", "sum_before", "sum_after", "sum_change", "site",
	"task", "pid", "value", "stack", LINE) };
static const struct rowset holders_rowset = { "holders", COLUMNS("watch", "object", "caller",
	"module", "value", "unit", "winner", "effective", "holds", "age_ns", "youngest_ns",
	"winning_ns", "task", "pid", "id", "cpus", "paired", "gets", "puts", "unexplained", "site",
	"stack", "file", LINE, "instance", "owner", "process", "tgid", "exited", "netted", "idle_limit",
	"setting", "older", "idle") };
static const struct rowset totals_rowset = { "totals", COLUMNS("watch", "caller", "module", "holds",
	"held_ns", "winning_ns", "longest_ns", "unchanged", "stray", "site", "stack", LINE) };

const char *const interrupt_columns[] = { "context", "handler", NULL };
const char *const cause_columns[] = {
	"cause", "cause_module", "cause_kind", "cause_task", "cause_pid", "cause_context", "cause_handler",
	"cause_hops", "cause_cut", "cause_site", "cause_stack", "cause_source", "cause_line", NULL
};

json_t *rowset_string(const char *text)
{
	json_t *json = json_string(text);
	char *escaped = json ? NULL : escape_copy(text, "");

	if (escaped)
		json = json_string(escaped);
	free(escaped);
	return json;
}

json_t *rowset_stack(const struct stack *stack)
{
	json_t *frames = json_array();

	for (u32 i = 0; i < stack->depth; i++) {
		if (json_array_append_new(frames, rowset_string(stack->frames[i]->text))) {
			json_decref(frames);
			return NULL;
		}
	}
	return frames;
}

/* @module is given if there is no @caller; either may be NULL. */
static void put_caller(struct draft *draft, const struct site *caller, const struct stack *stack,
		       const char *module, unsigned int by)
{
	if (!caller) {
		if (module)
			put(draft, "module", rowset_string(module));
		return;
	}
	put(draft, "caller", rowset_string(caller->name));
	put(draft, "module", rowset_string(caller->module));
	if (by & KEY_SITE)
		put_text(draft, "site", caller->text);
	if (caller->file) {
		put_text(draft, "source", caller->file);
		put_number(draft, "line", caller->line);
	}
	if (stack)
		put(draft, "stack", rowset_stack(stack));
}

struct task_keys {
	const char *task, *pid, *context, *handler;
};

static void put_task_as(struct draft *draft, struct task_keys keys, const struct task *task, int pid)
{
	if (task)
		put(draft, keys.task, rowset_string(task->comm));
	if (pid != NO_PID)
		put_number(draft, keys.pid, pid);
	if (task && task->context) {
		put_text(draft, keys.context, task->context);
		put_text(draft, keys.handler, task->handler->text);
	}
}

static void put_task(struct draft *draft, const struct task *task, int pid)
{
	put_task_as(draft, (struct task_keys){ "task", "pid", "context", "handler" }, task, pid);
}

static void put_cause(struct draft *draft, const struct cause *cause, unsigned int by)
{
	if (!cause)
		return;
	put_text(draft, "cause", cause->site->name);
	if (!cause->kind)
		return;
	put(draft, "cause_module", rowset_string(cause->site->module));
	put_text(draft, "cause_kind", cause->kind);
	put_task_as(draft, (struct task_keys){ "cause_task", "cause_pid", "cause_context", "cause_handler" },
		    cause->task, cause->pid);
	if (cause->hops)
		put_number(draft, "cause_hops", cause->hops);
	put_flag(draft, "cause_cut", cause->cut);
	if (by & KEY_SITE)
		put_text(draft, "cause_site", cause->site->text);
	if (cause->site->file) {
		put_text(draft, "cause_source", cause->site->file);
		put_number(draft, "cause_line", cause->site->line);
	}
	if (cause->stack)
		put(draft, "cause_stack", rowset_stack(cause->stack));
}

int rowset_put_task(json_t *json, const struct task *task, int pid)
{
	struct draft draft = { .json = json };

	put_task(&draft, task, pid);
	return draft.failed ? -ENOMEM : 0;
}

int rowset_put_cause(json_t *json, const struct cause *cause, unsigned int by)
{
	struct draft draft = { .json = json };

	put_cause(&draft, cause, by);
	return draft.failed ? -ENOMEM : 0;
}

static void put_key(struct draft *draft, const struct row *row, unsigned int by, bool of_holds)
{
	const struct cell_key *key = &row->key;

	if (key->event) {
		put_text(draft, of_holds ? "watch" : "event", key->event->key.name);
		put_text(draft, of_holds ? "owner" : "target", key->event->key.target);
		put_text(draft, "object", key->event->key.object);
		put_flag(draft, "unloaded", key->event->key.unloaded);
	}
	put_caller(draft, key->caller, key->stack, row->module, by);
	put_cause(draft, key->cause, by);
	put_task(draft, key->task, key->pid);
	if (key->cpu != NO_CPU)
		put_number(draft, "cpu", key->cpu);
	if (key->has_value)
		put_number(draft, "value", key->value);
	put_value_key(draft, key);
	put_text(draft, "unit", row->unit);
}

static void put_side(struct draft *draft, const struct row *row, enum side side, const char *count,
		     const char *rate)
{
	put_number(draft, count, row->tally[side].count);
	if (row->rate[side] >= 0)
		put(draft, rate, json_real(row->rate[side]));
}

static void put_counts(struct draft *draft, const struct view *view, const struct row *row)
{
	const struct tally *tally = &row->tally[SIDE_AFTER];
	json_t *tasks = json_array();

	put_side(draft, row, SIDE_AFTER, "count", "rate");
	put_sums(draft, row, SIDE_AFTER, "");
	put(draft, "share", json_real(percent(tally->count, view->total[SIDE_AFTER])));
	put_ranges(draft, row);
	for (const struct row_task *task = row->tasks; task; task = task->next) {
		struct draft item = { .json = json_object() };

		put_task(&item, task->key.task, NO_PID);
		put_number(&item, "count", task->count);
		draft->failed |= json_array_append_new(tasks, item.json) || item.failed;
	}
	put(draft, "tasks", tasks);
}

static void put_change(struct draft *draft, const struct row *row, bool of_holds)
{
	put_side(draft, row, SIDE_BEFORE, "before", "rate_before");
	put_sums(draft, row, SIDE_BEFORE, "_before");
	put_side(draft, row, SIDE_AFTER, "after", "rate_after");
	put_sums(draft, row, SIDE_AFTER, "_after");
	put_number(draft, "change", row_change(row));
	if (of_holds && row_has_sum(row))
		put_number(draft, "sum_change", row_sum_change(row));
	if (row->rate[SIDE_BEFORE] >= 0 && row->rate[SIDE_AFTER] >= 0)
		put(draft, "rate_change", json_real(row->rate[SIDE_AFTER] - row->rate[SIDE_BEFORE]));
}

static void put_hold(struct draft *draft, const struct hold *hold)
{
	const struct object *object = hold->object;

	if (hold->id)
		put_number(draft, "id", (s64)hold->id);
	put(draft, "paired", json_boolean(!object->unpaired));
	if (object->unpaired && !hold->unexplained) {
		put_number(draft, "gets", hold->gets);
		put_number(draft, "puts", hold->puts);
	}
	put_text(draft, "netted", hold->netted);
	put_text(draft, "idle_limit", hold->idle_limit);
	put_text(draft, "setting", hold->setting);
}

static void put_holder(struct draft *draft, const struct holder_row *row, unsigned int by)
{
	const struct holder *holder = &row->key.holder;
	const struct object *object = row->key.object;
	const struct hold *hold = row->key.hold;

	put_text(draft, "watch", row->key.watch->name);
	if (object) {
		put_text(draft, "object", object->key.name);
		put_text(draft, "instance", object->key.instance);
	}
	put_caller(draft, holder->caller, holder->stack, row->key.module, by);
	put_text(draft, "owner", holder->owner);
	put_cause(draft, holder->cause, by);
	put_task(draft, holder->task, holder->pid);
	if (holder->process)
		put(draft, "process", rowset_string(holder->process->comm));
	if (holder->tgid != NO_PID)
		put_number(draft, "tgid", holder->tgid);
	put_flag(draft, "exited", row->exited);
	put_flag(draft, "older", row->older);
	put_flag(draft, "idle", row->key.idle);
	put_flag(draft, "unloaded", row->key.unloaded);
	put_text(draft, "netted", row->netted);
	put_number(draft, "value", row->value);
	put_text(draft, "unit", row->key.watch->unit);
	put_number(draft, "holds", row->holds);
	if (!row->key.source->timeless) {
		put_number(draft, "age_ns", row->age_ns);
		put_number(draft, hold ? "winning_ns" : "youngest_ns",
			   hold ? row->winning_ns : row->youngest_ns);
	}
	if (object && !watch_is_grouped(row->key.watch)) {
		if (!watch_is_locks(row->key.watch))
			put(draft, "winner", json_boolean(row->winner));
		put_number(draft, "effective", object->effective);
		put_text(draft, "cpus", object->cpus);
	}
	if (hold)
		put_hold(draft, hold);
	put(draft, "unexplained", json_boolean(row->unexplained));
}

static void put_total(struct draft *draft, const struct total *total, unsigned int by)
{
	put_text(draft, "watch", total->key.watch->name);
	put_caller(draft, total->key.caller, total->key.stack, total->key.module, by);
	put_cause(draft, total->key.cause, by);
	if (total->key.blocker)
		put_blocker(draft, total->key.blocker);
	put_number(draft, "holds", total->holds);
	put_number(draft, "held_ns", total->held_ns);
	put_number(draft, "winning_ns", total->winning_ns);
	put_number(draft, "longest_ns", total->longest_ns);
	put_number(draft, "unchanged", total->unchanged);
	put_number(draft, "stray", total->stray);
}

static int begin(struct rowset_writer *writer, const struct rowset *rowset)
{
	return writer->begin ? writer->begin(writer, rowset) : 0;
}

static int send(struct rowset_writer *writer, const struct rowset *rowset, struct draft *draft)
{
	int err = draft->failed ? -ENOMEM : writer->row(writer, rowset, draft->json);

	json_decref(draft->json);
	return err;
}

static const struct rowset *counts_rowset(const struct report *report)
{
	if (report->counts_holds)
		return &growth_rowset;
	return report->is_diff ? &changes_rowset : &callers_rowset;
}

static int write_counts(struct rowset_writer *writer, const struct tables *tables)
{
	const struct report *report = tables->report;
	const struct rowset *rowset = counts_rowset(report);
	const struct view *view = &tables->view;
	int err = begin(writer, rowset);

	for (const struct row *row = map_first(&view->rows); row && !err; row = map_next(row)) {
		struct draft draft = { .json = json_object() };

		put_key(&draft, row, tables->layout->by, report->counts_holds);
		put_labels(&draft, row_value_set(row, SIDE_AFTER) ?: row_value_set(row, SIDE_BEFORE));
		if (report->is_diff)
			put_change(&draft, row, report->counts_holds);
		else
			put_counts(&draft, view, row);
		err = send(writer, rowset, &draft);
	}
	return err;
}

static int write_holds(struct rowset_writer *writer, const struct tables *tables)
{
	const struct holders *holders = &tables->holders;
	const struct report *report = tables->report;
	unsigned int by = tables->layout->by;
	const struct holder_row *row;
	const struct total *total;
	struct map links = {};
	int err = chains_build(&links, &report->holds) ?: begin(writer, &holders_rowset);

	for (row = map_first(&holders->rows); row && !err; row = map_next(row)) {
		struct draft draft = { .json = json_object() };

		put_holder(&draft, row, by);
		if (row->key.hold && row->key.hold->wait)
			put_link(&draft, chains_find(&links, row->key.hold), by);
		if (report->holds.sources->next)
			put_text(&draft, "file", row->key.source->name);
		err = send(writer, &holders_rowset, &draft);
	}

	err = err ?: begin(writer, &totals_rowset);
	for (total = map_first(&holders->totals); total && !err; total = map_next(total)) {
		struct draft draft = { .json = json_object() };

		put_total(&draft, total, by);
		err = send(writer, &totals_rowset, &draft);
	}
	map_free(&links);
	return err;
}

size_t rowsets_of(const struct report *report, const struct layout *layout,
		  const struct rowset *rowsets[MAX_ROWSETS])
{
	size_t count = 0;

	if (shows_counts(report, layout))
		rowsets[count++] = counts_rowset(report);
	if (shows_holds(report, layout)) {
		rowsets[count++] = &holders_rowset;
		rowsets[count++] = &totals_rowset;
	}
	return count;
}

int rowsets_write_tables(struct rowset_writer *writer, const struct tables *tables)
{
	return (shows_counts(tables->report, tables->layout) ? write_counts(writer, tables) : 0) ?:
	       (shows_holds(tables->report, tables->layout) ? write_holds(writer, tables) : 0);
}

int rowsets_write(struct rowset_writer *writer, const struct report *report,
		  const struct layout *layout)
{
	struct tables tables;
	int err = tables_build(&tables, report, layout) ?: rowsets_write_tables(writer, &tables);

	tables_free(&tables);
	return err;
}
