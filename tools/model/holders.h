/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The live holds and the totals, filtered, merged and sorted for showing. */
#ifndef WHOCALLED_MODEL_HOLDERS_H
#define WHOCALLED_MODEL_HOLDERS_H

#include "model/view.h"

#define NR_EXAMPLES 3

/* One live hold, or a group of those that agree in the keys of --by. */
struct holder_row {
	/* What a group is not keyed by is NULL or NO_PID. */
	struct {
		const struct watch *watch;
		const struct source *source;
		const struct object *object;
		const struct hold *hold;	/* NULL for a group */
		const char *module;		/* "" for vmlinux, and "?" if it is not known */
		struct holder holder;
		__u16 idle, unloaded;
		u32 is_rest;			/* see object_is_rest() */
	} key;
	s64 holds;
	s64 value;		/* a sum; or the strictest limit, or the longest section */
	s64 age_ns;		/* the age of the row's oldest hold */
	s64 youngest_ns;
	s64 held_ns;		/* the sum of their ages, less any time before --from */
	s64 winning_ns;
	s64 weight;		/* what it was sorted by */
	const struct hold *examples[NR_EXAMPLES];	/* its first holds */
	const char *netted;	/* of a counted watch of your own: the coarsest among its holds */
	bool winner, older;		/* any of its holds is */
	bool unexplained, exited;	/* all of its holds are */
};

struct holders {
	struct map rows;	/* by watch and object, the winners first */
	struct map totals;	/* struct total: by watch, the longest held first */
	struct map stacks, causes;
};

bool holders_want_holder(const struct filter *filter, const struct holder *holder);
bool holders_want_hold(const struct filter *filter, const struct hold *hold);
bool holders_want_total(const struct filter *filter, const struct total *total);

/* The number of @watch's live holds that the report's filter, or an earlier one, leaves out. */
s64 holders_hidden(const struct report *report, const struct watch *watch);

/*
 * @by is a set of enum key. With @by_count, the rows and totals with the most holds come first.
 * The result must be freed, even if this fails.
 */
int holders_build(struct holders *holders, const struct report *report, unsigned int by,
		  bool by_count);
void holders_free(struct holders *holders);

/*
 * Each finds or adds the row that its argument belongs in, among @holders that are by @by.
 * They return NULL if memory runs out.
 */
struct holder_row *holders_row_of(struct holders *holders, const struct hold *hold, unsigned int by);
struct total *holders_total_of(struct holders *holders, struct total_key key, unsigned int by);

/* Puts a map of struct total in the order that holders_build() does. */
void holders_sort_totals(struct map *totals, bool by_count);

/* Whether @by gives each of @watch's objects groups of its own. */
bool holders_are_by_object(const struct watch *watch, unsigned int by);

/* "" for vmlinux, and "?" if it is not known. */
const char *holders_module_of(const struct site *caller);

/* Whether two rows belong under one heading. */
static inline bool holder_rows_together(const struct holder_row *a, const struct holder_row *b)
{
	return a->key.watch == b->key.watch && a->key.source == b->key.source &&
	       (!a->key.hold || a->key.object == b->key.object);
}

#endif /* WHOCALLED_MODEL_HOLDERS_H */
