// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/calls.h"

int call_thread_compare(const struct call_thread *a, const struct call_thread *b)
{
	return COMPARE(a->input_number, b->input_number) ?: COMPARE(b->pid == NO_PID, a->pid == NO_PID) ?:
	       COMPARE(a->pid, b->pid) ?: COMPARE(a->cpu, b->cpu) ?:
	       strcmp(a->context ?: "", b->context ?: "");
}

const char *call_label(const struct call *call, u32 index)
{
	if (call->set)
		return value_is_duration(call->set, index) ? NULL : call->set->labels[index];
	/* A probe with no value sends 0. */
	return !index && call->values->number ? "value" : NULL;
}

static int longest_first(const void *left, const void *right)
{
	const struct call *a = left, *b = right;

	return COMPARE(b->duration, a->duration) ?: COMPARE(a->order, b->order);
}

static int by_return(const void *left, const void *right)
{
	const struct call *a = left, *b = right;

	return call_thread_compare(&a->thread, &b->thread) ?: COMPARE(a->until, b->until) ?:
	       COMPARE(a->order, b->order);
}

static int by_start(const void *left, const void *right)
{
	const struct call *a = left, *b = right;

	return call_thread_compare(&a->thread, &b->thread) ?: COMPARE(a->since, b->since) ?:
	       COMPARE(a->depth, b->depth) ?: COMPARE(a->order, b->order);
}

static void keep_longest(struct calls *calls)
{
	if (calls->list.count <= MOST_CALLS)
		return;
	array_sort(&calls->list, sizeof(struct call), longest_first);
	calls->left_out += (s64)calls->list.count - MOST_CALLS;
	calls->list.count = MOST_CALLS;
}

int calls_add(struct calls *calls, const struct record *record, const struct site *caller,
	      const struct stack *stack, bool keep_all)
{
	const struct details *details = record->details;
	const struct origin *origin = &record->origin;
	s64 duration = details->sums.time.sum;
	struct call *call;

	if (!keep_all && calls->list.count == 2 * MOST_CALLS)
		keep_longest(calls);
	call = array_add(&calls->list, sizeof(*call));
	if (!call)
		return -ENOMEM;

	*call = (struct call){
		.thread = {
			.input_number = calls->nr_inputs,
			.pid = origin->pid,
			.cpu = origin->pid > 0 ? NO_CPU : origin->cpu,
			.context = origin->task ? origin->task->context : NULL,
		},
		.event = record->event,
		.caller = caller,
		.stack = stack,
		.task = origin->task,
		.cause = record->cause,
		.since = MAX(sub_clamped(origin->time, duration), 0),
		.until = origin->time,
		.duration = duration,
		.order = record->tally.last_order,
		.set = details->sums.set,
		.text = details->text,
		.is_cut = details->is_cut,
	};
	for (int i = 0; i < WC_MAX_VALUES; i++) {
		const struct value *value = &details->sums.of[i];

		call->values[i] = (struct call_value){ value->tally.least, value->least_name };
	}
	return 0;
}

/* @earlier returned before @call did, in the same thread. */
static bool is_inside(const struct call *earlier, const struct call *call)
{
	return earlier->duration <= call->duration &&
	       earlier->until - (earlier->until - earlier->since) / 2 > call->since;
}

/*
 * An event is stamped a little after its duration is taken, and text rounds the stamp to a
 * microsecond, so a call may seem to begin after its first inner call, or before the last call
 * ended. Moves each start by as little as makes the calls nest.
 *
 * @list is in order of return. @first[i] becomes the index of the first call inside call i, or i.
 */
static void nest(struct call *list, size_t count, size_t *first)
{
	for (size_t i = 0; i < count; i++) {
		struct call *call = &list[i];
		s64 since = call->since;

		for (first[i] = i; first[i]; first[i] = first[first[i] - 1]) {
			const struct call *earlier = &list[first[i] - 1];

			if (call_thread_compare(&earlier->thread, &call->thread))
				break;
			if (!is_inside(earlier, call)) {
				since = MAX(since, earlier->until);
				break;
			}
			since = MIN(since, earlier->since);
		}
		call->since = since;
	}

	/* Outer calls come later, so each call's depth is known before it is passed on. */
	for (size_t i = count; i--;)
		for (size_t inner = i; inner > first[i]; inner = first[inner - 1])
			list[inner - 1].depth = list[i].depth + 1;
}

int calls_end_input(struct calls *calls, const char *input, bool counts_time, bool keep_all)
{
	struct call *list = calls->list.items;
	size_t start, count, *first;

	if (!keep_all)
		keep_longest(calls);
	array_sort(&calls->list, sizeof(*list), by_return);
	for (start = calls->list.count; start && !list[start - 1].thread.input; start--)
		list[start - 1].thread.input = input;
	if (!counts_time)
		calls->list.count = start;
	calls->nr_inputs++;

	count = calls->list.count - start;
	if (count) {
		first = calloc(count, sizeof(*first));
		if (!first)
			return -ENOMEM;
		nest(list + start, count, first);
		free(first);
	}
	array_sort(&calls->list, sizeof(*list), by_start);
	return 0;
}
