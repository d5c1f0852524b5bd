/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A cache in front of a profile's cells, for single calls whose only keys are an event, a caller
 * and a task. Finding and updating a cell touches five cache lines; a counter is half of one.
 */
#ifndef WHOCALLED_MODEL_COUNTERS_H
#define WHOCALLED_MODEL_COUNTERS_H

#include "model/profile.h"

/* Adds one call, with any value that @tally has. It reaches the cells by counters_flush(). */
int counters_add(struct profile *profile, struct event *event, struct site *caller, struct task *task,
		 const struct tally *tally, enum side side);

/* Moves all that is in the counters to the cells. */
int counters_flush(struct profile *profile, enum side side);

void counters_free(struct profile *profile);

#endif /* WHOCALLED_MODEL_COUNTERS_H */
