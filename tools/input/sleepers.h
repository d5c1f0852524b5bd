/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Android's sched_blocked_reason says where a task slept, but the task that wakes it sends the
 * event, and gives only the sleeper's pid. So the names of tasks are kept by pid, and an event
 * whose sleeper has no name yet waits for a later line to give one.
 */
#ifndef WHOCALLED_INPUT_SLEEPERS_H
#define WHOCALLED_INPUT_SLEEPERS_H

#include "input/join.h"

#define PID_PAGE_BITS	10
#define PID_BITS	22	/* PID_MAX_LIMIT */

struct nameless;

struct sleepers {
	struct task **names[BIT(PID_BITS - PID_PAGE_BITS)];	/* by pid, in pages */
	struct task *unused_name;	/* takes the names that are not to be kept */
	struct nameless *waiting;	/* a ring */
	u64 nr_waited;
};

/* Notes what the task with this pid is called. */
int sleepers_name(struct sleepers *sleepers, int pid, struct task *task);

/* The same, from an event that begins with "comm=NAME pid=PID" or "prev_comm=NAME prev_pid=PID". */
int sleepers_read_name(struct reader *reader, const char *text, const char *end);

/* Where sleepers_name() stores @task, for doing that often. Returns NULL if memory runs out. */
struct task **sleepers_place(struct sleepers *sleepers, int pid, const struct task *task);

/* Counts the event in @slot for the task @pid, and no longer for the task that sent it. */
int sleepers_add(struct reader *reader, struct slot *slot, int pid);

/* The same, with the pid that @text has. */
int sleepers_read(struct reader *reader, struct slot *slot, const char *text);

/* Counts the events that still wait. */
int sleepers_finish(struct reader *reader);
void sleepers_free(struct sleepers *sleepers);

#endif /* WHOCALLED_INPUT_SLEEPERS_H */
