/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Moves pages from a tracefs instance to a trace.dat, and gathers what its header needs. */
#ifndef WHOCALLED_CMD_RECORDER_H
#define WHOCALLED_CMD_RECORDER_H

#include "kernel/instance.h"
#include "kernel/raw.h"
#include "kernel/session.h"
#include "output/tracedat.h"

/* Zero-initialise it. Call recorder_free() even if recorder_begin() fails. */
struct recorder {
	struct session *session;
	struct instance *instance;
	struct tracedat file;
	struct raw_layout layout;
	void *page;
	u32 page_events;

	int call_type;		/* the id of the call event */
	int probe_offset;	/* the offset of that event's __data_loc field "probe" */
	int hold_type;		/* the same for the hold event, and its field "watch" */
	int watch_offset;
	s64 first_holds;	/* the rows of the list that the recording begins with */
	struct map tasks;
	char *build_ids;	/* read at the start, in case a module is unloaded during the run */

	int write_error;	/* why the file took no more pages, or 0 */
	struct error broken;	/* why a probe or a watch stopped reporting; empty if none did */
	s64 lost;		/* events that the buffers dropped; set by recorder_finish() */
	s64 unsent;		/* hits that the module lost, or could not send as events */
	char *inexact;		/* a row of stats for each probe or watch that is not exact */
	bool has_causes;	/* set by the user of this struct: inexact gets the row of hand-offs too */
};

/* Whether the recording lacks an unknown number of events at its end. */
static inline bool recorder_is_cut(const struct recorder *recorder)
{
	return recorder->write_error || *recorder->broken.text;
}

int recorder_begin(struct recorder *recorder, struct session *session, int fd, size_t buffer_kb,
		   struct error *error);

/* Writes who holds what in the session's watches, and enables its events. */
int recorder_start(struct recorder *recorder, struct error *error);

/* Returns 1 if more pages are waiting, 0 if not or if write_error is set, or a negative errno. */
int recorder_drain(struct recorder *recorder, struct error *error);

/* Reads the module's stats. Sets recorder->broken if a probe, a watch or the module has gone. */
int recorder_check(struct recorder *recorder);

/* Stops, takes the last pages, marks the end, and makes the file readable. */
int recorder_finish(struct recorder *recorder, struct error *error);

void recorder_free(struct recorder *recorder);

#endif /* WHOCALLED_CMD_RECORDER_H */
