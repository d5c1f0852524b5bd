/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Memory may have millions of holds. Past MAX_SINGLES, those that differ only in id, size and
 * age are added up in one struct hold, a batch. A recording's events still name each by its id,
 * so there they are parked until the recording ends.
 */
#ifndef WHOCALLED_MODEL_BATCHES_H
#define WHOCALLED_MODEL_BATCHES_H

#include "model/holds.h"

#define MAX_SINGLES 131072

struct batch {
	struct batch_key {
		struct object *object;
		struct holder holder;
		bool winner, exited, older, idle, unloaded, listed, unexplained, unused;
	} key;
	struct hold *sum;	/* among its object's live holds; NULL until one is added */
};

static inline bool batches_take(const struct holds *holds, const struct hold *hold)
{
	return watch_is_memory(hold->object->key.watch) && !holds->keep_singles;
}

/* Returns the batch that @hold belongs in, or NULL if memory runs out. */
struct batch *batch_of(struct holds *holds, const struct hold *hold);

/* A hold that belongs in @batch, with no id, value or age yet. */
struct hold batch_member(const struct batch *batch);

int batch_add(struct batch *batch, const struct hold *hold);

/* Adds a live hold that no event will change, by itself or in a batch. */
int batches_add_hold(struct holds *holds, const struct hold *hold);

#endif /* WHOCALLED_MODEL_BATCHES_H */
