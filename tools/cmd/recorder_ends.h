/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The moment events at both ends of a recording: see docs/formats.md. */
#ifndef WHOCALLED_CMD_RECORDER_ENDS_H
#define WHOCALLED_CMD_RECORDER_ENDS_H

#include "kernel/session.h"
#include "output/moments.h"

/* What to do now and then while a long list of holders is read. A negative result ends the reading. */
struct tending {
	int (*tend)(void *data, s64 holders, struct error *error);
	void *data;
};

/*
 * Writes the start, with every holder and a row for each watch. Call it after enabling hold
 * events, with a time in @moments from before that, so that no change is missed. @since is
 * now_ns() at that time. Returns the number of holders, or a negative errno.
 */
s64 recorder_write_start(struct moments *moments, s64 since, struct session *session,
			 struct tending tending, struct error *error);

/* The same for the holders and the watches of a snapshot, which was taken @late_ns after the start. */
s64 recorder_copy_start(struct moments *moments, s64 late_ns, const char *snapshot);

/*
 * Returns what no event tells, for the caller to free: the holders rows that have no id, the waits
 * for locks, which holds an unloaded module left, and the growth of memory. Returns NULL if the
 * watches cannot be read.
 */
char *recorder_read_parts(struct session *session, struct tending tending);

/*
 * Writes the end, with the rows of recorder_read_parts(), which may be NULL. If they were read
 * after the end, as @is_late says, only a driver's settings are taken from them.
 */
int recorder_write_end(struct moments *moments, const char *parts, bool is_late);

#endif /* WHOCALLED_CMD_RECORDER_ENDS_H */
