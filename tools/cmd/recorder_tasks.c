// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/recorder_tasks.h"
#include "output/escape.h"
#include "util/span.h"
#include "util/text.h"

struct sender {
	int pid;
	u64 time;	/* at which it had this name */
	char comm[WC_COMM_SIZE];
};

int tasks_note(struct map *tasks, const struct raw_record *record)
{
	struct sender *task = map_intern(tasks, struct sender, pid, &record->pid, sizeof(record->pid));

	if (!task)
		return -ENOMEM;
	/* CPUs may be read one after another, so an earlier event can come later. */
	if (record->time >= task->time) {
		task->time = record->time;
		memcpy(task->comm, record->comm, sizeof(task->comm) - 1);
	}
	return 0;
}

int tasks_text(const struct map *tasks, char **text)
{
	const struct sender *task;
	size_t len;
	FILE *out = text_rewrite(text, &len);

	if (!out)
		return -ENOMEM;
	map_for_each(task, tasks) {
		if (!task->pid || !*skip_spaces(task->comm))
			continue;
		fprintf(out, "%d ", task->pid);
		escape_print(out, task->comm, "");
		fputc('\n', out);
	}
	return fclose(out) ? -ENOMEM : 0;
}
