/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Moves events from the kernel to a trace.dat, and gathers what its header needs. */
#ifndef WHOCALLED_CMD_RECORDER_H
#define WHOCALLED_CMD_RECORDER_H

#include "cmd/recorder_tasks.h"
#include "cmd/recorder_trigger.h"
#include "cmd/recorder_window.h"
#include "input/feed.h"

/*
 * Initialise it with RECORDER(), and set the first group of members. Call recorder_free() even
 * if recorder_begin() fails.
 */
struct recorder {
	size_t buffer_kb;	/* for each CPU */
	bool has_watches;
	bool has_causes;	/* inexact gets the row of hand-offs too */
	size_t ring_bytes;	/* or 0 */
	struct trigger trigger;	/* may be empty */

	struct session *session;
	struct instance *instance;
	struct tracedat file;
	struct event_layout events[NR_EVENT_KINDS];
	struct packer *packers;	/* one for each CPU */
	struct feed feed;
	int ready_fd;		/* readable when an event has come, or a probe or a watch may have gone */
	bool had_events;	/* in this recorder_drain() */

	struct window window;
	u64 met_at;		/* the time of the event that met the trigger, or 0 */
	struct words met_by;	/* that event, as text */
	u64 ended_at;

	s64 first_holds;	/* the rows of the list that the recording begins with */
	struct map tasks;
	bool has_new_tasks;	/* since the header of the unfinished file was written */
	bool header_is_full;	/* the unfinished file has no room for the names of more tasks */
	s64 unsent_in_header;
	char *build_ids;	/* read at the start, in case a module is unloaded during the run */

	int write_error;	/* why the file took no more pages, or 0 */
	struct error broken;	/* why a probe or a watch stopped reporting; empty if none did */
	s64 lost;		/* events that the buffers dropped; set by recorder_finish() */
	s64 unsent;		/* hits that the module lost, or could not send as events */
	char *inexact;		/* a row of stats for each probe or watch that is not exact, or lost hits */
};

#define RECORDER(kb) { .buffer_kb = (kb), .ready_fd = -1, .feed.calls.fd = -1 }

/* Whether the recording lacks an unknown number of events at its end. */
static inline bool recorder_is_cut(const struct recorder *recorder)
{
	return recorder->write_error || *recorder->broken.text;
}

static inline bool recorder_is_over(const struct recorder *recorder)
{
	return recorder->met_at || recorder_is_cut(recorder);
}

int recorder_begin(struct recorder *recorder, struct session *session, int fd, struct error *error);

/* Writes who holds what in the session's watches, and enables its events. */
int recorder_start(struct recorder *recorder, struct error *error);

/* Takes the events that have come. Returns 1 if there were some, 0 if not, or a negative errno. */
int recorder_drain(struct recorder *recorder, struct error *error);

/* Reads the module's stats, and tends the ring. Sets recorder->broken if a probe, a watch or the module has gone. */
int recorder_check(struct recorder *recorder);

/* Stops, takes the last events, marks the end, and makes the file readable. */
int recorder_finish(struct recorder *recorder, struct error *error);

void recorder_free(struct recorder *recorder);

#endif /* WHOCALLED_CMD_RECORDER_H */
