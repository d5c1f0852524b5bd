/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A profile's cells, merged by the keys that the user chose, and sorted. */
#ifndef WHOCALLED_MODEL_VIEW_H
#define WHOCALLED_MODEL_VIEW_H

#include "model/report.h"

/* ORDER_TIME is by the total of the durations, and ORDER_SLOWEST by the greatest. */
enum order { ORDER_COUNT, ORDER_SUM, ORDER_TIME, ORDER_SLOWEST };

struct row_task {
	struct {
		struct row *row;
		struct task *task;
	} key;
	s64 count;
	struct row_task *next;
};

struct row {
	struct cell_key key;	/* without KEY_SITE its sites are functions; its side is 0 */
	const char *module;	/* also part of the row's key */
	struct tally tally[NR_SIDES];
	struct timed_sums *sums[NR_SIDES];	/* NULL if no cell of that side has any */
	double rate[NR_SIDES];	/* calls a second, or negative if that is not known */
	const char *unit;	/* NULL if values of different units met, and were dropped */
	struct row_task *tasks;	/* the busiest first */
	size_t nr_tasks;
	const struct cell *cell;	/* one of those that it is the sum of */
	s64 weight;		/* what it was sorted by */
};

struct view {
	struct map rows;	/* the heaviest first; in a diff, the most changed */
	s64 total[NR_SIDES];
	bool timed[NR_SIDES];	/* some row has a rate */
	struct map tasks, stacks, causes;
};

/* @by is a set of enum key. The view must be freed, even if this fails. */
int view_build(struct view *view, const struct report *report, unsigned int by, enum order order);
void view_free(struct view *view);

/* Finds the row for @key, whose caller must be set. Returns NULL if there is none. */
struct row *view_find(struct view *view, const struct cell_key *key);

/* Finds or adds the row of @cell, in a view that is by @by. Returns NULL if memory runs out. */
struct row *view_row_of(struct view *view, const struct cell_key *cell, unsigned int by);

/* Returns @stack if @by has KEY_SITE, and otherwise a copy without offsets, stored in @stacks. */
struct stack *view_stack(struct map *stacks, struct stack *stack, unsigned int by);

/*
 * Replaces *@cause, which may be NULL, with one that has only what @by asks for, stored in @causes
 * and @stacks; or with NULL if @by does not ask for causes.
 */
int view_cause(struct map *causes, struct map *stacks, struct cause **cause, unsigned int by);

/* Value @index, from 0. Its tally has no flags if the row has no such value. */
struct value row_value(const struct row *row, enum side side, u32 index);

/* Its tally has no flags if the row has no durations. */
const struct tally *row_time(const struct row *row, enum side side);

/* NULL if the row's values have no labels. */
const struct value_set *row_value_set(const struct row *row, enum side side);

s64 row_weight(const struct row *row, enum side side, enum order order);

static inline s64 row_change(const struct row *row)
{
	return row->tally[SIDE_AFTER].count - row->tally[SIDE_BEFORE].count;
}

static inline bool row_has_sum(const struct row *row)
{
	return tally_has_sum(&row->tally[SIDE_AFTER]) || tally_has_sum(&row->tally[SIDE_BEFORE]);
}

static inline s64 row_sum_change(const struct row *row)
{
	return sub_clamped(row_weight(row, SIDE_AFTER, ORDER_SUM), row_weight(row, SIDE_BEFORE, ORDER_SUM));
}

static inline double percent(s64 part, s64 whole)
{
	return whole ? 100.0 * (double)part / (double)whole : 0;
}

#endif /* WHOCALLED_MODEL_VIEW_H */
