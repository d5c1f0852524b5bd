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
	ACTION_MERGE,
	ACTION_EFFECT,
	ACTION_HANDOVER,
};

struct hold_event {
	struct object *object;
	struct holder holder;
	const struct wait *wait;	/* or NULL */
	struct site *unknown;	/* "?", the caller of holds that began unseen */
	enum action action;
	u64 id;
	s64 old, new, effective;
	s64 time;
};

/* Events must come in order of time. Returns -E2BIG past MAX_REQUESTS. */
int replay_event(struct holds *holds, const struct hold_event *event);

/*
 * A recording lists the holders at its start, after its events were enabled, so a hold may be
 * both in the list and in the events that follow. Takes one row of that list.
 * @event has only the row's object and effective value, the time and "?".
 */
int replay_opening(struct holds *holds, const struct hold_event *event, const struct hold *row);

/*
 * The parts of a count that have no id change without events, so a recording lists them again
 * at its end, with the waits for locks. Takes one row of that list; replay_close() then ends the
 * parts that it lacked.
 */
int replay_closing(struct holds *holds, const struct hold_event *event, const struct hold *row);
int replay_close(struct holds *holds, const struct source *source, s64 time);

/* Marks a hold, if it is live, as left by a module that was unloaded. */
int replay_unloaded(struct holds *holds, struct object *object, u64 id);

#endif /* WHOCALLED_MODEL_REPLAY_H */
