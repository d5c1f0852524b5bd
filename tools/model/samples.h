/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A report as weighted stacks, which is what every kind of flame graph is drawn from. */
#ifndef WHOCALLED_MODEL_SAMPLES_H
#define WHOCALLED_MODEL_SAMPLES_H

#include "model/holders.h"

enum metric {
	METRIC_CALLS,
	METRIC_SUM,		/* of the calls' values */
	METRIC_HOLDS,
	METRIC_HELD_NS,
	METRIC_WINNING_NS,	/* of a limit */
	METRIC_LIVE_BYTES,
	METRIC_TIME_NS,		/* the total of the calls' durations */
	NR_METRICS
};

/* What weighs calls in this order. */
static inline enum metric metric_of(enum order order)
{
	return order == ORDER_TIME ? METRIC_TIME_NS : order == ORDER_SUM ? METRIC_SUM : METRIC_CALLS;
}

struct frame {
	const char *text;
	const struct site *site;	/* NULL for a task, an event, a cause or another key of the row */
};

/* One weighted stack. Valid only during the visit callback. */
struct sample {
	const char *event;		/* or the watch; NULL if rows are not by event */
	const struct site *caller;
	const struct cause *cause;	/* or NULL */
	const struct watch *watch;	/* NULL for calls */
	s64 metrics[NR_SIDES][NR_METRICS];
	s64 bucket_ns;			/* the least duration of its bucket, or -1 */
	double rate[NR_SIDES];		/* calls a second, or 0 if that is not known */

	/* What it was made from. Two of these are NULL. */
	const struct row *row;
	const struct holder_row *holder;
	const struct total *total;

	/* Outermost first: the cause, the CPU and the task, the stack, and the event and its keys. */
	u32 depth;
	u32 cause_depth;		/* how many of them are the cause and its marker */
	struct frame frames[MAX_CAUSE_FRAMES + MAX_FRAMES + 7];
};

struct sampler {
	int (*visit)(struct sampler *sampler, const struct sample *sample);
	unsigned int by;		/* a set of enum key */
	enum order order;
	bool splits_buckets;		/* a sample for each bucket of durations, with no frame for it */
	/*
	 * A sample for each task, process and row of the tables, with no frames for them. Holds
	 * then give two sets of samples: those of the live holds, and those of the totals.
	 */
	bool for_search;
};

/* If the stack does not contain the caller that the event names, a graph shows the caller alone. */
static inline bool samples_show_stack(const struct site *caller, const struct stack *stack)
{
	return stack && (stack->caller_at != stack->depth || (caller->flags & SITE_UNKNOWN));
}

/* Spells @cause as a stack's frames do, in a graph that is by @by: see cause_frames(). */
int samples_cause_frames(struct map *texts, const struct cause *cause, unsigned int by,
			 const char *frames[MAX_CAUSE_FRAMES]);

/* Both stop at the first error of a visit, and return it. */
int samples_of_calls(struct sampler *sampler, const struct report *report);
int samples_of_holds(struct sampler *sampler, const struct report *report);

#endif /* WHOCALLED_MODEL_SAMPLES_H */
