/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What --ring keeps: the last events, and who held what before the first of them. */
#ifndef WHOCALLED_CMD_RECORDER_WINDOW_H
#define WHOCALLED_CMD_RECORDER_WINDOW_H

#include "cmd/recorder_past.h"
#include "cmd/recorder_ring.h"
#include "kernel/instance.h"

/* The limits of --ring. */
#define LEAST_RING_BYTES	(16 << 10)
#define MOST_RING_BYTES		(1 << 30)

/* Zero-initialise it, and set the first three members. Call window_free() even if window_open() fails. */
struct window {
	struct session *session;
	struct instance *instance;
	const struct tracedat *like;

	int hold_type;
	struct ring ring;
	u64 since;		/* the time of the last event to leave the ring, or else of the start */
	s64 aged;		/* how many have left it */
	struct past *past;	/* the holders at that time */
	/* Events were lost, so past may be wrong. A fresh list replaces it once the ring gets there. */
	bool is_doubtful;
	struct past *fresh;
	s64 tend_at;		/* by now_ns() */
};

/* Call it when hold events are on. @time and @since are as for past_new(). */
int window_open(struct window *window, size_t bytes, int hold_type, u64 time, s64 since,
		struct error *error);

int window_add(struct window *window, const struct raw_record *record, struct error *error);

/* Lists the holders afresh if events were lost. Call it every second or so while events come. */
void window_tend(struct window *window);

void window_free(struct window *window);

#endif /* WHOCALLED_CMD_RECORDER_WINDOW_H */
