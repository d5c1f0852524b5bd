// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "input/reader.h"
#include "util/scan.h"

/* A task that was woken runs soon, so its name is seldom this many sleepers away. */
#define MAX_WAITING	1024

/* What ftrace prints for a task whose name it has forgotten. */
#define FORGOTTEN	"<...>"

struct nameless {
	struct record record;
	struct details details;
};

static struct task *name_of(const struct sleepers *sleepers, u64 pid)
{
	struct task **page = pid < BIT(PID_BITS) ? sleepers->names[pid >> PID_PAGE_BITS] : NULL;

	return page ? page[pid % BIT(PID_PAGE_BITS)] : NULL;
}

struct task **sleepers_place(struct sleepers *sleepers, int pid, const struct task *task)
{
	struct task ***page;

	if ((u32)pid >= BIT(PID_BITS) || starts_with(task->comm, FORGOTTEN))
		return &sleepers->unused_name;
	page = &sleepers->names[pid >> PID_PAGE_BITS];
	*page = *page ?: calloc(BIT(PID_PAGE_BITS), sizeof(struct task *));
	return *page ? &(*page)[pid % BIT(PID_PAGE_BITS)] : NULL;
}

int sleepers_name(struct sleepers *sleepers, int pid, struct task *task)
{
	struct task **place = sleepers_place(sleepers, pid, task);

	if (!place)
		return -ENOMEM;
	*place = task;
	return 0;
}

int sleepers_read_name(struct reader *reader, const char *text, const char *end)
{
	const char *key = take(&text, "prev_") ? " prev_pid=" : " pid=", *stop, *p;
	struct task *task;
	u64 pid;

	stop = take(&text, "comm=") ? scan_find(text, end, key) : NULL;
	if (!stop)
		return 0;
	p = stop + strlen(key);
	if (!take_decimal(&p, &pid) || !starts_with(p, " pr") || pid >= BIT(PID_BITS) ||
	    name_of(&reader->sleepers, pid))
		return 0;
	task = names_task(&reader->report->names, span_between(text, stop));
	return task ? sleepers_name(&reader->sleepers, (int)pid, task) : -ENOMEM;
}

static int count(struct reader *reader, struct record *record)
{
	record->origin.task = name_of(&reader->sleepers, record->origin.pid) ?:
			      names_task(&reader->report->names, span_of(FORGOTTEN));
	return record->origin.task ? reader_add(reader, record) : -ENOMEM;
}

static int wait_for_name(struct reader *reader, const struct record *record)
{
	struct sleepers *sleepers = &reader->sleepers;
	struct nameless *place;
	int err = 0;

	sleepers->waiting = sleepers->waiting ?: calloc(MAX_WAITING, sizeof(*place));
	if (!sleepers->waiting)
		return -ENOMEM;
	place = &sleepers->waiting[sleepers->nr_waited % MAX_WAITING];
	if (sleepers->nr_waited++ >= MAX_WAITING)
		err = count(reader, &place->record);

	place->record = *record;
	if (record->details) {
		place->details = *record->details;
		place->record.details = &place->details;
	}
	return err;
}

int sleepers_add(struct reader *reader, struct slot *slot, int pid)
{
	struct record record = slot->record;

	/* On newer kernels the task sends the event itself, as it goes to sleep. */
	if (pid == record.origin.pid)
		return 0;
	/* A stack that follows is the waker's. */
	slot->has_stack = true;
	if (!record.origin.caller)
		return 0;

	slot->record.event = NULL;
	record.origin.pid = pid;
	record.origin.depth = 0;
	record.origin.first_level = 0;
	return name_of(&reader->sleepers, pid) ? count(reader, &record) : wait_for_name(reader, &record);
}

int sleepers_read(struct reader *reader, struct slot *slot, const char *text)
{
	u64 pid;

	text = strstr(text, "pid=");
	if (!text || !take(&text, "pid=") || !take_decimal(&text, &pid) || pid >= BIT(PID_BITS))
		return -EBADMSG;
	return sleepers_add(reader, slot, (int)pid);
}

int sleepers_finish(struct reader *reader)
{
	struct sleepers *sleepers = &reader->sleepers;
	int err = 0;

	for (u64 i = 0; i < MIN(sleepers->nr_waited, MAX_WAITING) && !err; i++)
		err = count(reader, &sleepers->waiting[i].record);
	return err;
}

void sleepers_free(struct sleepers *sleepers)
{
	for (size_t i = 0; i < ARRAY_SIZE(sleepers->names); i++)
		free(sleepers->names[i]);
	free(sleepers->waiting);
}
