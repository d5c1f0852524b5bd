/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names of the tasks that have events in a recording. */
#ifndef WHOCALLED_CMD_RECORDER_TASKS_H
#define WHOCALLED_CMD_RECORDER_TASKS_H

#include "util/map.h"

/* Zero-initialise it, and end it with map_free(). */
struct senders {
	struct map tasks;
	struct sender *recent;	/* the task of the last event */
	bool changed;		/* senders_text() would differ from last time */
	/* A task with no event since then keeps its name, as its pid may be another's by now. */
	u64 quiet_since;
};

/* Takes the names of the tasks that the kernel remembers. */
int senders_refresh(struct senders *senders);

/*
 * Notes that a task had an event. @comm is NULL if the event does not tell. Returns the task's
 * name, which may be empty; or NULL if memory runs out.
 */
const char *senders_note(struct senders *senders, int pid, const char *comm, u64 time);

/* Forgets the tasks whose last event was before @time. */
void senders_forget(struct senders *senders, u64 time);

/* Replaces *@text with lines of "PID COMM". */
int senders_text(struct senders *senders, char **text);

#endif /* WHOCALLED_CMD_RECORDER_TASKS_H */
