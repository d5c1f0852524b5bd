/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Adds events of the recorder's own to a trace.dat, each a line of text. They are events,
 * and not notes in the header, so that they survive "trace-cmd report" and "trace-cmd convert".
 */
#ifndef WHOCALLED_OUTPUT_MOMENTS_H
#define WHOCALLED_OUTPUT_MOMENTS_H

#include "output/packer.h"

/* The event's format, for struct tracedat. */
extern const char moment_format[];

/* Events of one time. Flush the packer before its CPU gets a page in any other way. */
struct moments {
	struct packer *packer;
	u64 time;
	int pid;
};

/* Adds an event with @lead and @row as its text. A stack that does not fit a page is cut. */
int moments_add(struct moments *moments, const char *lead, const char *row);

/* The slow part of moments_add_event(). */
int moments_name_task(struct packer *packer, struct packed_task *task, const struct raw_record *record);

/*
 * Adds one of the module's events. A moment comes before it, unless its CPU's last moment for that
 * pid has the task's name still. Returns 1 if one did, 0 if not, or a negative errno.
 */
static __always_inline int moments_add_event(struct packer *packer, const struct raw_record *record)
{
	struct packed_task *task = &packer->tasks[(u32)record->pid % PACKER_TASKS];
	bool is_new = !task->is_named || task->pid != record->pid || memcmp(task->comm, record->comm, WC_COMM_SIZE);

	return (is_new ? moments_name_task(packer, task, record) : 0) ?: packer_add(packer, record, true) ?: is_new;
}

#endif /* WHOCALLED_OUTPUT_MOMENTS_H */
