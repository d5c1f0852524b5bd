/* SPDX-License-Identifier: GPL-2.0-only */
/* Decides which hits count: by task, by CPU and by condition. */
#ifndef WC_PROBE_FILTER_H
#define WC_PROBE_FILTER_H

#include "conditions.h"

/* The literal prefix of comm=, compared as two words. Most names then need no glob_match(). */
struct wc_comm_filter {
	u64 start[TASK_COMM_LEN / sizeof(u64)];
	u64 mask[TASK_COMM_LEN / sizeof(u64)];
	const char *glob;		/* NULL if matching the prefix is enough */
};

struct wc_filter {
	u32 active;			/* WC_OPT() of each filter given; 0 if there is none */
	bool has_cause;			/* causes are followed, and their tasks pass too */
	pid_t pid;			/* in the initial pid namespace */
	struct wc_descendants *descendants;
	unsigned long *cpus;
	struct wc_comm_filter comm;
	const struct wc_condition *first;	/* of if=, or NULL */
	const struct wc_condition *late;	/* in place of @first, if it needs the return */
	bool has_early;				/* @late reads arguments too */
	struct wc_condition *conditions;
};

/* In a hit. Does the filter's probe or watch have the option cause? A watch can gain it. */
static __always_inline bool wc_filter_has_cause(const struct wc_filter *filter)
{
	/* Pairs with follow_causes() in control.c. */
	return unlikely(smp_load_acquire(&filter->has_cause));
}

/**
 * wc_filter_passes() - Decide whether a hit is to be counted
 * @filter: a filter whose @filter->active is not 0
 * @hit: the current hit
 * @stats: where a hit that does not pass is counted, as filtered or as lost
 *
 * Context: In a hit.
 * Return: true if the hit passes.
 */
bool wc_filter_passes(const struct wc_filter *filter, struct wc_hit *hit,
		      struct wc_hit_stats *stats);

/* Any context. Does @task, on the CPU where it last ran, pass all the filters but if=? */
bool wc_filter_passes_task(const struct wc_filter *filter, const struct task_struct *task);

/**
 * wc_filter_init() - Set up a filter from a line's options
 * @filter: a zeroed filter
 * @spec: the parsed line, which must outlive the filter
 * @why: receives the reason for a failure
 *
 * Even after a failure, undo this with wc_filter_stop(), wc_taps_settle() and
 * wc_filter_cleanup(), in that order and under wc_mutex.
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_filter_init(struct wc_filter *filter, const struct wc_spec *spec, struct wc_refusal *why);

/* Completes a filter, as wc_conditions_bind() says. It can be repeated while @tap is detached. */
int wc_filter_bind(struct wc_filter *filter, const struct wc_spec *spec, struct wc_tap *tap,
		   struct wc_refusal *why);

/* How many child processes the "children" option has failed to follow. */
unsigned int wc_filter_gaps(const struct wc_filter *filter);

void wc_filter_stop(struct wc_filter *filter);
void wc_filter_cleanup(struct wc_filter *filter);

#endif
