// SPDX-License-Identifier: GPL-2.0-only
/* Looks through every process's files for those whose private data is a latency request. */
#include <linux/fdtable.h>
#include <linux/major.h>
#include <linux/sched/signal.h>

#include "../../base/peek.h"
#include "open_files.h"

struct scan {
	struct wc_open_files *open;
	const struct task_struct *process;
};

const struct wc_task *wc_open_files_find(const struct wc_open_files *open,
					 const struct pm_qos_request *request)
{
	unsigned int i;

	for (i = 0; i < open->count; i++)
		if (open->files[i].request == request)
			return &open->files[i].task;
	return NULL;
}

/* That limit is static and has no other users, so only its file's name leads to it. */
static bool is_wakeup_file(const struct file *file)
{
	char name[sizeof("cpu_wakeup_latency") + 1];

	if (!IS_ENABLED(CONFIG_PM_QOS_CPU_SYSTEM_WAKEUP))
		return false;
	wc_peek_string(name, READ_ONCE(file->f_path.dentry->d_name.name), sizeof(name));
	return !strcmp(name, "cpu_wakeup_latency");
}

static int visit(const void *data, struct file *file, unsigned int fd)
{
	const struct pm_qos_request *request = file->private_data;
	const struct inode *inode = file_inode(file);
	const struct scan *scan = data;
	struct wc_open_files *open = scan->open;
	const struct pm_qos_constraints *limit;

	if (!S_ISCHR(inode->i_mode) || imajor(inode) != MISC_MAJOR || !wc_peek(limit, request->qos))
		return 0;
	if (limit != open->dma && is_wakeup_file(file))
		open->wakeup = limit;
	if (limit && (limit == open->dma || limit == open->wakeup) &&
	    open->count < WC_MAX_OPEN_FILES && !wc_open_files_find(open, request)) {
		open->files[open->count].request = request;
		wc_task_set(&open->files[open->count++].task, scan->process);
	}
	return 0;
}

void wc_open_files_scan(struct wc_open_files *open)
{
	struct scan scan = { .open = open };
	struct task_struct *process;

	rcu_read_lock();
	for_each_process(process) {
		scan.process = process;
		task_lock(process);
		iterate_fd(process->files, 0, visit, &scan);
		task_unlock(process);
	}
	rcu_read_unlock();
}
