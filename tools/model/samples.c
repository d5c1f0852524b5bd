// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>

#include "model/holders.h"
#include "model/samples.h"

static void begin(struct sample *sample, const char *event, const struct site *caller)
{
	memset(sample, 0, offsetof(struct sample, frames));
	sample->event = event;
	sample->caller = caller;
}

static void push(struct sample *sample, const char *text, const struct site *site)
{
	sample->frames[sample->depth++] = (struct frame){ text, site };
}

/* Returns whether a frame of level 0 has this @name. */
static bool push_stack(struct sample *sample, const struct stack *stack, const char *name)
{
	const struct site *caller = sample->caller;
	u32 outer = 0;

	/* If the stack does not contain the caller that the event names, show the caller alone. */
	if (!stack || (stack->caller_at == stack->depth && !(caller->flags & SITE_UNKNOWN))) {
		push(sample, caller->text, caller);
		return false;
	}
	for (u32 i = stack->depth; i--;)
		push(sample, stack->frames[i]->text, stack->frames[i]);

	while (outer + 1 < stack->depth && (stack->frames[outer]->flags & SITE_INLINE))
		outer++;
	return stack->frames[outer]->name == name;
}

static int visit_row(struct sampler *sampler, const struct row *row)
{
	const struct cell_key *key = &row->key;
	const struct event_key *event = key->event ? &key->event->key : NULL;
	const char *target = !event ? NULL : *event->target ? event->target : event->name;
	char cpu[16], task[256], value[32];
	struct sample sample;

	begin(&sample, event ? event->name : NULL, key->caller);
	for (int side = 0; side < NR_SIDES; side++) {
		sample.metrics[side][METRIC_CALLS] = row_weight(row, side, ORDER_COUNT);
		sample.metrics[side][METRIC_SUM] = row_weight(row, side, ORDER_SUM);
		sample.rate[side] = MAX(row->rate[side], 0);
	}

	if (key->cpu != NO_CPU) {
		snprintf(cpu, sizeof(cpu), "cpu%d", key->cpu);
		push(&sample, cpu, NULL);
	}
	if (key->task) {
		snprintf(task, sizeof(task), key->pid == NO_PID ? "%.200s" : "%.200s-%d",
			 *key->task->comm ? key->task->comm : "\"\"", key->pid);
		push(&sample, task, NULL);
	}
	if (!push_stack(&sample, key->stack, target) && target)
		push(&sample, target, NULL);
	if (event && *event->object)
		push(&sample, event->object, NULL);
	if (key->has_value) {
		snprintf(value, sizeof(value), "value=%lld", key->value);
		push(&sample, value, NULL);
	}
	return sampler->visit(sampler, &sample);
}

int samples_of_calls(struct sampler *sampler, const struct report *report)
{
	struct view view;
	int err = view_build(&view, report, sampler->by | KEY_STACK, sampler->order);

	for (const struct row *row = map_first(&view.rows); row && !err; row = map_next(row))
		err = visit_row(sampler, row);
	view_free(&view);
	return err;
}

static int visit_total(struct sampler *sampler, const struct total *total, s64 bytes)
{
	const struct watch *watch = total->key.watch;
	struct sample sample;
	s64 *metrics = sample.metrics[SIDE_AFTER];

	begin(&sample, watch->name, total->key.caller);
	sample.watch = watch;
	metrics[METRIC_HOLDS] = total->holds;
	metrics[METRIC_HELD_NS] = total->held_ns;
	metrics[METRIC_WINNING_NS] = watch->combine == WC_COMBINE_LIMIT ? total->winning_ns : 0;
	metrics[METRIC_LIVE_BYTES] = bytes;

	push_stack(&sample, total->key.stack, NULL);
	push(&sample, watch->name, NULL);
	return sampler->visit(sampler, &sample);
}

/*
 * Weighs memory by live bytes, and other watches by their totals, or by age if there are no
 * totals.
 */
int samples_of_holds(struct sampler *sampler, const struct report *report)
{
	const struct holder_row *row;
	const struct total *total;
	struct holders holders;
	int err = holders_build(&holders, report, sampler->by | KEY_STACK);

	for (row = map_first(&holders.rows); row && !err; row = map_next(row)) {
		struct total live = {
			.key = { (struct watch *)row->key.watch, row->key.caller, row->key.stack },
			.holds = row->holds,
		};

		if (watch_is_grouped(row->key.watch)) {
			err = visit_total(sampler, &live, row->value);
		} else if (!map_count(&holders.totals)) {
			live.held_ns = row->age_ns;
			live.winning_ns = row->winning_ns;
			err = visit_total(sampler, &live, 0);
		}
	}
	for (total = map_first(&holders.totals); total && !err; total = map_next(total))
		if (!watch_is_grouped(total->key.watch))
			err = visit_total(sampler, total, 0);
	holders_free(&holders);
	return err;
}
