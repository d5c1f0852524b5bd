/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Moves pages from a tracefs instance to a trace.dat, and gathers what its header needs. */
#ifndef WHOCALLED_CMD_RECORDER_H
#define WHOCALLED_CMD_RECORDER_H

#include "cmd/recorder_trigger.h"
#include "cmd/recorder_window.h"
#include "input/feed.h"

/*
 * Zero-initialise it, and set the first two members if the user asked for them. Call
 * recorder_free() even if recorder_begin() fails.
 */
struct recorder {
	size_t ring_bytes;
	struct trigger trigger;

	struct session *session;
	struct instance *instance;
	struct tracedat file;
	struct raw_layout layout;
	struct event_layout events[NR_EVENT_KINDS];
	struct packer *packers;	/* one for each CPU */
	void *page;
	u32 page_events;

	/* With a ring or a trigger, events come one by one from the feed, and not in pages. */
	struct feed feed;
	struct window window;
	u64 met_at;		/* the time of the event that met the trigger, or 0 */
	struct words met_by;	/* that event, as text */
	u64 ended_at;

	s64 first_holds;	/* the rows of the list that the recording begins with */
	struct senders senders;
	bool header_is_full;	/* the unfinished file has no room for the names of more tasks */
	s64 unsent_in_header;
	char *build_ids;	/* read at the start, in case a module is unloaded during the run */

	int write_error;	/* why the file took no more pages, or 0 */
	struct error broken;	/* why a probe or a watch stopped reporting; empty if none did */
	s64 lost;		/* events that the buffers dropped; set by recorder_finish() */
	s64 unsent;		/* hits that the module lost, or could not send as events */
	char *inexact;		/* a row of stats for each probe or watch that is not exact, or lost hits */
	bool has_causes;	/* set by the user of this struct: inexact gets the row of hand-offs too */
};

/* Whether the recording lacks an unknown number of events at its end. */
static inline bool recorder_is_cut(const struct recorder *recorder)
{
	return recorder->write_error || *recorder->broken.text;
}

static inline bool recorder_is_over(const struct recorder *recorder)
{
	return recorder->met_at || recorder_is_cut(recorder);
}

int recorder_begin(struct recorder *recorder, struct session *session, int fd, size_t buffer_kb,
		   struct error *error);

/* Writes who holds what in the session's watches, and enables its events. */
int recorder_start(struct recorder *recorder, struct error *error);

/* Returns 1 if more pages are waiting, 0 if not or if the recording is over, or a negative errno. */
int recorder_drain(struct recorder *recorder, struct error *error);

/* Reads the module's stats, and tends the ring. Sets recorder->broken if a probe, a watch or the module has gone. */
int recorder_check(struct recorder *recorder, struct error *error);

/* Stops, takes the last pages, marks the end, and makes the file readable. */
int recorder_finish(struct recorder *recorder, struct error *error);

void recorder_free(struct recorder *recorder);

#endif /* WHOCALLED_CMD_RECORDER_H */
