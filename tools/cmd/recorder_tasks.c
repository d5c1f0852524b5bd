// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "cmd/recorder_tasks.h"
#include "kernel/instance.h"
#include "output/escape.h"
#include "util/span.h"
#include "util/text.h"

struct sender {
	int pid;
	u64 last;	/* the time of its last event, or 0 */
	char comm[16];
};

static struct sender *get_task(struct senders *senders, int pid)
{
	return map_intern(&senders->tasks, struct sender, pid, &pid, sizeof(pid));
}

static bool is_quiet(const struct senders *senders, const struct sender *task)
{
	return task->last && task->last < senders->quiet_since;
}

static void set_name(struct senders *senders, struct sender *task, const char *comm)
{
	senders->changed |= task->last && strncmp(task->comm, comm, sizeof(task->comm) - 1);
	snprintf(task->comm, sizeof(task->comm), "%s", comm);
}

static int note_name(void *senders, char *line, char *end __maybe_unused)
{
	struct sender *task;
	const char *p = line;
	u64 pid;

	if (!take_decimal(&p, &pid) || pid > INT32_MAX || !take(&p, " ") || !strcmp(p, "<...>"))
		return 0;
	task = get_task(senders, (int)pid);
	if (!task)
		return -ENOMEM;
	if (!is_quiet(senders, task) || !*task->comm)
		set_name(senders, task, p);
	return 0;
}

int senders_refresh(struct senders *senders)
{
	return instance_each_task(note_name, senders) == -ENOMEM ? -ENOMEM : 0;
}

/* saved_cmdlines gets a task's name only when the task leaves the CPU, so try /proc too. */
static __noinline void ask_name(struct senders *senders, struct sender *task)
{
	char comm[sizeof(task->comm)] = "";

	file_read(comm, sizeof(comm), "/proc/%d/comm", task->pid);
	*strchrnul(comm, '\n') = '\0';
	if (*comm)
		set_name(senders, task, comm);
}

const char *senders_note(struct senders *senders, int pid, const char *comm, u64 time)
{
	struct sender *task = senders->recent;

	if (!task || task->pid != pid)
		task = senders->recent = get_task(senders, pid);
	if (!task)
		return NULL;
	/* CPUs may be read one after another, so an earlier event can come later. */
	if (comm && time >= task->last && strcmp(comm, task->comm))
		set_name(senders, task, comm);
	if (!comm && ((!task->last && !*task->comm) || (is_quiet(senders, task) && time >= senders->quiet_since)))
		ask_name(senders, task);
	senders->changed |= !task->last;
	task->last = MAX(task->last, time);
	return task->comm;
}

void senders_forget(struct senders *senders, u64 time)
{
	senders->recent = NULL;
	for (struct sender *task = map_first(&senders->tasks), *next; task; task = next) {
		next = map_next(task);
		if (task->last < time)
			map_remove(&senders->tasks, task);
	}
}

int senders_text(struct senders *senders, char **text)
{
	const struct sender *task;
	size_t len;
	FILE *out = text_rewrite(text, &len);

	if (!out)
		return -ENOMEM;
	map_for_each(task, &senders->tasks) {
		if (!task->last || !task->pid || !*skip_spaces(task->comm))
			continue;
		fprintf(out, "%d ", task->pid);
		escape_print(out, task->comm, "");
		fputc('\n', out);
	}
	senders->changed = false;
	return fclose(out) ? -ENOMEM : 0;
}
