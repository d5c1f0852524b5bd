/* SPDX-License-Identifier: GPL-2.0-only */
/* Decides which hits count: by task, by CPU and by condition. */
#ifndef WC_PROBE_FILTER_H
#define WC_PROBE_FILTER_H

#include "../hook/tap.h"
#include "../spec/spec.h"

/* Any comparison, with no branch: is (value & mask) - least <= span? */
struct wc_condition {
	struct wc_operand operand;
	u64 mask, least, span;
	bool negated;
};

/* The plain characters that comm= begins with decide most names. */
struct wc_comm_filter {
	u64 start[TASK_COMM_LEN / sizeof(u64)];
	u64 mask[TASK_COMM_LEN / sizeof(u64)];
	const char *glob;		/* NULL if they decide all */
};

struct wc_filter {
	u32 active;			/* WC_OPT() of all that there is to check */
	pid_t pid;			/* as the kernel knows it */
	struct wc_descendants *descendants;
	unsigned long *cpus;
	struct wc_comm_filter comm;
	const struct wc_condition *end;
	struct wc_condition conditions[WC_MAX_TESTS];
};

/* In a hit, for an active filter. Enters a hit that does not pass in @stats. */
bool wc_filter_passes(const struct wc_filter *filter, struct wc_hit *hit,
		      struct wc_hit_stats *stats);

/*
 * Under wc_mutex. @tap is where the conditions are read. Whatever this returns,
 * stop the filter, settle the taps and clean it up.
 */
int wc_filter_init(struct wc_filter *filter, const struct wc_spec *spec, struct wc_tap *tap,
		   struct wc_refusal *why);

/* How many children the filter has failed to follow. */
unsigned int wc_filter_gaps(const struct wc_filter *filter);

void wc_filter_stop(struct wc_filter *filter);
void wc_filter_cleanup(struct wc_filter *filter);

#endif
