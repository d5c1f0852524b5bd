/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Joins each wait for a lock to the wait of that lock's holder, if it has one. */
#ifndef WHOCALLED_MODEL_CHAINS_H
#define WHOCALLED_MODEL_CHAINS_H

#include "model/holds.h"

struct link {
	const struct hold *hold;	/* the key; it has a wait */
	struct link *next;		/* or NULL */
	/* Where its chain ends: at a link with no next, or at the first one of a cycle. */
	struct link *last;
	size_t steps;			/* from here to last */
	/* These three are set only in a cycle. */
	struct link *leader;		/* the one member that stands for the cycle */
	size_t cycle_length;
	bool is_deadlock;		/* the module saw every member stay as it is */

	struct link *previous;		/* while chains_build() walks through it */
	bool is_visited;
};

/* Fills the zeroed @links with a link for each live wait, in time proportional to their number. */
int chains_build(struct map *links, const struct holds *holds);

/* Returns NULL if @hold is not a wait. */
static inline struct link *chains_find(const struct map *links, const struct hold *hold)
{
	return map_find(links, &hold, sizeof(void *));
}

/* Whether the lock's holder is known to wait for a lock itself. */
static inline bool wait_is_chained(const struct wait *wait)
{
	return wait->state && !strcmp(wait->state, "waiting");
}

#endif /* WHOCALLED_MODEL_CHAINS_H */
