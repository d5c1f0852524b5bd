/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The live holds of the recording that is being read: the steps that a replay is made of. */
#ifndef WHOCALLED_MODEL_LIVE_H
#define WHOCALLED_MODEL_LIVE_H

#include "model/holds.h"

struct live_id {
	struct id_key {
		struct object *object;
		u64 id;
	} key;
	struct hold *hold;
};

/* Whether some holds win and others lose. */
static inline bool object_has_contest(const struct object *object)
{
	return object->key.watch->combine != WC_COMBINE_SUM;
}

/* Adds a copy of @like, which can then be found by its id. Returns -E2BIG past MAX_REQUESTS. */
int live_add(struct holds *holds, struct object *object, const struct hold *like, struct hold **hold);

/* Sets *@live to the hold with this id, or to NULL. */
int live_find(struct holds *holds, struct object *object, u64 id, struct live_id **live);

/* Call it when done with a hold that was added or found. It may free @hold: see batches.h. */
int live_park(struct holds *holds, struct hold *hold);

/* Each ends a hold and adds it to the totals: one that has an id, and one that has none. */
int live_release(struct holds *holds, struct live_id *live, s64 time);
int live_end(struct holds *holds, struct hold *hold, s64 time);

/* Ends the holds of a count that have no id, but for those that the closing list confirmed. */
int live_end_parts(struct holds *holds, struct object *object, s64 time);

int live_set_winner(struct holds *holds, struct hold *hold, bool winner, s64 time);

/* Makes @hold a winner or not, by its object's effective value. */
int live_judge(struct holds *holds, struct hold *hold, s64 time);

int live_set_effective(struct holds *holds, struct object *object, s64 effective, s64 time);

/* Adds @total, of something that ended at @time, to that of @holder; unless that was before --from. */
int live_add_total(struct holds *holds, const struct object *object, const struct holder *holder,
		   s64 time, struct total total);

/* Charges the time that @hold has waited to the lock's holder, who lets go at @time. */
int live_hand_over(struct holds *holds, struct hold *hold, s64 time);

/* Stops the clock at source->now, and adds the holds that are still live to the totals. */
int live_finish(struct holds *holds, struct source *source);

#endif /* WHOCALLED_MODEL_LIVE_H */
