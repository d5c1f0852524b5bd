/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The live holds and the totals, filtered, merged and sorted for showing. */
#ifndef WHOCALLED_MODEL_HOLDERS_H
#define WHOCALLED_MODEL_HOLDERS_H

#include "model/view.h"

/* One live hold; or for a grouped watch, all those of one caller. */
struct holder_row {
	struct {
		const struct watch *watch;
		const struct source *source;
		const struct object *object;	/* NULL for a group */
		const struct hold *hold;	/* NULL for a group */
		struct site *caller;
		struct stack *stack;
		struct task *task;		/* a group has one only with KEY_TASK */
	} key;
	s64 holds;
	s64 value;
	s64 age_ns;		/* the age of the row's oldest hold */
	s64 youngest_ns;
	s64 winning_ns;
	bool unexplained;
};

struct holders {
	struct map rows;	/* by watch and object, the winners first */
	struct map totals;	/* struct total: by watch, the longest held first */
	struct map stacks;
};

bool holders_want_hold(const struct filter *filter, const struct hold *hold);
bool holders_want_total(const struct filter *filter, const struct total *total);

/* @by is a set of enum key. The result must be freed, even if this fails. */
int holders_build(struct holders *holders, const struct report *report, unsigned int by);
void holders_free(struct holders *holders);

/* Whether two rows belong under one heading. */
static inline bool holder_rows_together(const struct holder_row *a, const struct holder_row *b)
{
	return a->key.watch == b->key.watch && a->key.source == b->key.source &&
	       a->key.object == b->key.object;
}

#endif /* WHOCALLED_MODEL_HOLDERS_H */
