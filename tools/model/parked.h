/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A table of live holds by object and id, at under 40 bytes each. A struct hold in a struct map
 * takes eight times that, and a recording of memory may have ten million.
 */
#ifndef WHOCALLED_MODEL_PARKED_H
#define WHOCALLED_MODEL_PARKED_H

#include "util/array.h"

struct batch;
struct object;

struct parked_hold {
	struct batch *batch;	/* has the rest of the hold; NULL in an entry that is free */
	u64 id;
	s64 since;
	u32 value;
	u32 next;		/* in its bucket, or among the free entries */
};

/* Zeroed, it is empty. Entries are numbered from 1, and 0 ends a list. */
struct parked {
	struct array entries;	/* of struct parked_hold */
	u32 *buckets;
	unsigned int bits;
	u32 first_free;
};

int parked_add(struct parked *parked, const struct parked_hold *hold);

/* Removes a hold, and copies it to @hold. Returns false if there is none. */
bool parked_take(struct parked *parked, const struct object *object, u64 id, struct parked_hold *hold);

void parked_free(struct parked *parked);

#endif /* WHOCALLED_MODEL_PARKED_H */
