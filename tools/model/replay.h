/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Rebuilds holders and totals from the module's hold events. */
#ifndef WHOCALLED_MODEL_REPLAY_H
#define WHOCALLED_MODEL_REPLAY_H

#include "model/holds.h"

enum action {
	ACTION_ACQUIRE,
	ACTION_UPDATE,
	ACTION_SAME,
	ACTION_RELEASE,
	ACTION_STRAY,
	ACTION_GET,
	ACTION_PUT,
};

struct hold_event {
	struct object *object;
	struct holder holder;
	struct site *unknown;	/* "?", the caller of holds that began unseen */
	enum action action;
	u64 id;
	s64 old, new, effective;
	s64 time;
};

/* Events must come in order of time. Returns -E2BIG past MAX_REQUESTS. */
int replay_event(struct holds *holds, const struct hold_event *event);

/* Stops the clock at source->now, and adds the holds that are still live to the totals. */
int replay_finish(struct holds *holds, struct source *source);

#endif /* WHOCALLED_MODEL_REPLAY_H */
