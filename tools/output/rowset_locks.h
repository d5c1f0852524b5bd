/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys that the locks watch adds to rows of holders and of totals. */
#ifndef WHOCALLED_OUTPUT_ROWSET_LOCKS_H
#define WHOCALLED_OUTPUT_ROWSET_LOCKS_H

#include "model/chains.h"
#include "output/draft.h"

extern const char *const lock_columns[];

void put_blocker(struct draft *draft, const struct blocker *blocker);

/* @by is a set of enum key. The second adds the root of the wait's chain. */
void put_wait(struct draft *draft, const struct hold *hold, unsigned int by);
void put_link(struct draft *draft, const struct link *link, unsigned int by);

#endif /* WHOCALLED_OUTPUT_ROWSET_LOCKS_H */
