// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>

#include "model/samples.h"

#define TASK_TEXT 256

/* The outermost frame of what unloaded modules left. No function has such a name. */
#define UNLOADED_FRAME "(unloaded module)"

static void begin(struct sample *sample, const char *event, const struct site *caller)
{
	memset(sample, 0, offsetof(struct sample, frames));
	sample->event = event;
	sample->caller = caller;
	sample->bucket_ns = -1;
}

static void push(struct sample *sample, const char *text, const struct site *site)
{
	sample->frames[sample->depth++] = (struct frame){ text, site };
}

int samples_cause_frames(struct map *texts, const struct cause *cause, unsigned int by,
			 const char *frames[MAX_CAUSE_FRAMES])
{
	struct cause shown = *cause;

	if (!(by & KEY_PID))
		shown.pid = NO_PID;
	return cause_frames(texts, &shown, frames);
}

static int push_cause(struct sample *sample, struct map *texts, const struct cause *cause, unsigned int by)
{
	const char *frames[MAX_CAUSE_FRAMES];
	int depth = cause ? samples_cause_frames(texts, cause, by, frames) : 0;

	if (depth < 0)
		return depth;
	sample->cause = cause;
	sample->cause_depth = depth;
	while (depth--)
		push(sample, frames[depth], NULL);
	return 0;
}

/* A graph has every stack, and splits a cause by pid only if --by has pid. */
static unsigned int keys_of(const struct sampler *sampler)
{
	unsigned int by = sampler->by | KEY_STACK | (sampler->splits_buckets ? KEY_DURATION : 0);

	return sampler->for_search ? by | KEY_TASK | KEY_PROCESS | KEY_TRAIL : by & ~KEY_CAUSE_PID;
}

/* Returns whether a frame of level 0 has this @name. */
static bool push_stack(struct sample *sample, const struct stack *stack, const char *name)
{
	const struct site *caller = sample->caller;
	u32 outer = 0;

	if (!samples_show_stack(caller, stack)) {
		push(sample, caller->text, caller);
		return false;
	}
	for (u32 i = stack->depth; i--;)
		push(sample, stack->frames[i]->text, stack->frames[i]);

	while (outer + 1 < stack->depth && (stack->frames[outer]->flags & SITE_INLINE))
		outer++;
	return stack->frames[outer]->name == name;
}

/* @text must last as long as the sample. */
static void push_task(struct sample *sample, char text[TASK_TEXT], const struct task *task, int pid)
{
	if (!task)
		return;
	snprintf(text, TASK_TEXT, pid == NO_PID ? "%.200s" : "%.200s-%d", task_name(task), pid);
	push(sample, text, NULL);
}

static int visit_row(struct sampler *sampler, struct map *texts, const struct row *row)
{
	const struct cell_key *key = &row->key;
	const struct event_key *event = key->event ? &key->event->key : NULL;
	const char *target = event ? event_target(key->event) : NULL;
	char cpu[16], task[TASK_TEXT], value[2 * WC_MAX_TEXT], bucket[48];
	struct sample sample;

	begin(&sample, event ? event->name : NULL, key->caller);
	sample.row = row;
	for (int side = 0; side < NR_SIDES; side++) {
		sample.metrics[side][METRIC_CALLS] = row_weight(row, side, ORDER_COUNT);
		sample.metrics[side][METRIC_SUM] = row_weight(row, side, ORDER_SUM);
		sample.metrics[side][METRIC_TIME_NS] = row_weight(row, side, ORDER_TIME);
		sample.rate[side] = MAX(row->rate[side], 0);
	}

	if (push_cause(&sample, texts, key->cause, sampler->by))
		return -ENOMEM;
	if (event && event->unloaded)
		push(&sample, UNLOADED_FRAME, NULL);
	if (key->cpu != NO_CPU) {
		snprintf(cpu, sizeof(cpu), "cpu%d", key->cpu);
		push(&sample, cpu, NULL);
	}
	if (sampler->by & (KEY_TASK | KEY_PID))
		push_task(&sample, task, key->task, key->pid);
	if (!push_stack(&sample, key->stack, target) && target)
		push(&sample, target, NULL);
	if (event && *event->object)
		push(&sample, event->object, NULL);
	if (key->text)
		snprintf(value, sizeof(value), "value=%s%s", key->text, key->is_cut ? TEXT_CUT_WORDS : "");
	else if (key->has_value)
		snprintf(value, sizeof(value), "value=%lld", key->value);
	if (key->text || key->has_value)
		push(&sample, value, NULL);
	if (key->has_bucket)
		sample.bucket_ns = time_bucket_least(key->bucket);
	if (key->has_bucket && !sampler->splits_buckets) {
		snprintf(bucket, sizeof(bucket), "duration>=%lldns", sample.bucket_ns);
		push(&sample, bucket, NULL);
	}
	return sampler->visit(sampler, &sample);
}

int samples_of_calls(struct sampler *sampler, const struct report *report)
{
	struct map texts = {};
	struct view view;
	int err = view_build(&view, report, keys_of(sampler), sampler->order);

	for (const struct row *row = map_first(&view.rows); row && !err; row = map_next(row))
		err = visit_row(sampler, &texts, row);
	map_free(&texts);
	view_free(&view);
	return err;
}

static void push_blocker(struct sample *sample, char text[TASK_TEXT], const struct blocker *blocker,
			 unsigned int by)
{
	const char *name = blocker->task ? task_name(blocker->task) : blocker->unnamed;

	snprintf(text, TASK_TEXT, blocker->task && (by & KEY_PID) ? "held by %.200s-%lld" : "held by %.200s",
		 name, blocker->pid);
	push(sample, text, NULL);
}

/* @row is the live row that @total was made from, or NULL. */
static int visit_total(struct sampler *sampler, struct map *texts, const struct total *total,
		       const struct holder_row *row)
{
	const struct holder *holder = row ? &row->key.holder : NULL;
	const struct watch *watch = total->key.watch;
	char process[TASK_TEXT], task[TASK_TEXT], blocker[TASK_TEXT];
	struct object_label object;
	struct sample sample;
	s64 *metrics = sample.metrics[SIDE_AFTER];

	begin(&sample, watch->name, total->key.caller);
	sample.watch = watch;
	sample.holder = row;
	sample.total = row ? NULL : total;
	metrics[METRIC_HOLDS] = total->holds;
	metrics[METRIC_HELD_NS] = total->held_ns;
	metrics[METRIC_WINNING_NS] = watch->combine == WC_COMBINE_LIMIT ? total->winning_ns : 0;
	metrics[METRIC_LIVE_BYTES] = row && watch_is_memory(watch) ? row->value : 0;

	if (push_cause(&sample, texts, total->key.cause, sampler->by))
		return -ENOMEM;
	if (row && row->key.unloaded)
		push(&sample, UNLOADED_FRAME, NULL);
	if (row && (sampler->by & KEY_PROCESS))
		push_task(&sample, process, holder->process, holder->tgid);
	if (row && (sampler->by & (KEY_TASK | KEY_PID)))
		push_task(&sample, task, holder->task, sampler->by & KEY_PID ? holder->pid : NO_PID);
	if (row && holder->owner)
		push(&sample, holder->owner, NULL);
	else
		push_stack(&sample, total->key.stack, NULL);
	push(&sample, watch->name, NULL);
	if (row && row->key.object && ((sampler->by & KEY_OBJECT) || watch->has_kinds)) {
		object = object_label(row->key.object);
		push(&sample, object.text, NULL);
	}
	if (total->key.blocker)
		push_blocker(&sample, blocker, total->key.blocker, sampler->by);
	return sampler->visit(sampler, &sample);
}

/*
 * Weighs memory by live bytes, and other watches by their totals. They are weighed by the age of
 * their live holds if there are no totals, or if a key asks for what totals do not have.
 */
int samples_of_holds(struct sampler *sampler, const struct report *report)
{
	const struct holder_row *row;
	const struct total *total;
	struct holders holders;
	struct map texts = {};
	int err = holders_build(&holders, report, keys_of(sampler), false);
	bool by_age = !map_count(&holders.totals) || (sampler->by & LIVE_KEYS);

	for (row = map_first(&holders.rows); row && !err; row = map_next(row)) {
		bool is_memory = watch_is_memory(row->key.watch);
		const struct wait *wait = row->key.hold ? row->key.hold->wait : NULL;
		struct total live = {
			.key.watch = (struct watch *)row->key.watch,
			.key.caller = row->key.holder.caller,
			.key.stack = row->key.holder.stack,
			.key.cause = row->key.holder.cause,
			.key.blocker = wait ? wait->blocker : NULL,
			.holds = row->holds,
			.held_ns = is_memory ? 0 : row->held_ns,
			.winning_ns = holds_time_in_range(&report->holds, row->key.source, row->winning_ns),
		};

		if (is_memory || by_age || sampler->for_search)
			err = visit_total(sampler, &texts, &live, row);
	}
	for (total = map_first(&holders.totals); total && !err; total = map_next(total))
		if (sampler->for_search || (!by_age && !watch_is_memory(total->key.watch)))
			err = visit_total(sampler, &texts, total, NULL);
	map_free(&texts);
	holders_free(&holders);
	return err;
}
