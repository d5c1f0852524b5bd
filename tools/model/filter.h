/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which records count, and which of a record's frames is its caller. */
#ifndef WHOCALLED_MODEL_FILTER_H
#define WHOCALLED_MODEL_FILTER_H

#include "model/record.h"

struct filter {
	/* NULL-ended lists of globs. An empty filter (NULL) lets everything through. */
	char **events, **tasks, **callers;
	char **skips;
	bool has_level;
	u32 level;
	/* Inclusive bounds for each kind of clock. */
	bool has_from, has_until;
	s64 from[NR_CLOCKS], until[NR_CLOCKS];
};

bool filter_wants_event(const struct filter *filter, const char *name);

/* A task matches by its name or its pid. An interrupt never matches. */
bool filter_wants_task(const struct filter *filter, struct task *task, int pid);

/* As in the module, a hit also passes if the task of its @cause, which may be NULL, matches. */
static inline bool filter_wants_hit(const struct filter *filter, struct task *task, int pid,
				    const struct cause *cause)
{
	return filter_wants_task(filter, task, pid) ||
	       (cause && filter_wants_task(filter, cause->task, cause->pid));
}

bool filter_wants_caller(const struct filter *filter, struct site *caller);
bool filter_wants_owner(const struct filter *filter, const char *owner);
bool filter_skips(const struct filter *filter, struct site *site);

static inline bool filter_is_past(const struct filter *filter, const struct origin *origin)
{
	return filter->has_until && origin->time > filter->until[origin->clock];
}

static inline bool filter_wants_time(const struct filter *filter, const struct origin *origin)
{
	return !filter_is_past(filter, origin) &&
	       !(filter->has_from && origin->time < filter->from[origin->clock]);
}

/* Whether it may drop any record. */
static inline bool filter_leaves_out(const struct filter *filter)
{
	return filter->events || filter->tasks || filter->callers || filter->has_from || filter->has_until;
}

/* Whether --skip or --level can choose a different caller from the one that the input names. */
static inline bool filter_searches(const struct filter *filter)
{
	return filter->has_level || filter->skips;
}

/*
 * Returns the caller, or NULL if it cannot be known. @at gets its place among
 * the frames, or their number if it is not one of them.
 */
struct site *filter_find_caller(const struct filter *filter, const struct origin *origin, u32 *at);

#endif /* WHOCALLED_MODEL_FILTER_H */
