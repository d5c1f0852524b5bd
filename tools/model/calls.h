/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Single calls, from the events of probes that follow returns, to be shown on a timeline. */
#ifndef WHOCALLED_MODEL_CALLS_H
#define WHOCALLED_MODEL_CALLS_H

#include "model/profile.h"
#include "util/array.h"

/* Unless all calls are wanted, only the longest are kept. */
#define MOST_CALLS 100000

/* Where calls nest: in one task, or in one CPU's idle task or kind of interrupt. */
struct call_thread {
	const char *input;	/* the name of the file */
	u32 input_number;
	int pid;		/* NO_PID for an interrupt */
	int cpu;		/* NO_CPU if the pid is enough */
	const char *context;	/* of an interrupt, or NULL */
};

struct call {
	struct call_thread thread;
	const struct event *event;
	const struct site *caller;
	const struct stack *stack;	/* or NULL */
	const struct task *task;	/* or NULL */
	const struct cause *cause;	/* or NULL */
	s64 since, until;		/* adjusted so that calls nest */
	s64 duration;			/* as it was measured */
	u64 order;			/* its place in the input */
	u32 depth;			/* how many calls of its thread it is inside */

	const struct value_set *set;	/* or NULL */
	const char *text;		/* as in struct details */
	bool is_cut;
	struct call_value {
		s64 number;
		const char *name;	/* or NULL */
	} values[WC_MAX_VALUES];
};

/* A zeroed one is empty. */
struct calls {
	struct array list;	/* of struct call */
	u32 nr_inputs;
	s64 left_out;		/* the shortest, past MOST_CALLS */
};

/* Adds the call that the event @record ends, which must have a duration. */
int calls_add(struct calls *calls, const struct record *record, const struct site *caller,
	      const struct stack *stack, bool keep_all);

/*
 * Must follow an input's events. Sorts the calls by thread and start, outer ones first. If the
 * input's clock does not count time, its calls are dropped.
 */
int calls_end_input(struct calls *calls, const char *input, bool counts_time, bool keep_all);

/* The label of value @index, from 0; or NULL if the call has no such value, or it is the duration. */
const char *call_label(const struct call *call, u32 index);

int call_thread_compare(const struct call_thread *a, const struct call_thread *b);

#endif /* WHOCALLED_MODEL_CALLS_H */
