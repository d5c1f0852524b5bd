/* SPDX-License-Identifier: GPL-2.0-only */
/* /proc/whocalled. */
#ifndef WC_PROC_PROC_H
#define WC_PROC_PROC_H

#include <linux/poll.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

#include "../base/refusal.h"

/* One file in /proc/whocalled. Set show, or seq, or both read and poll. */
struct wc_proc_file {
	const char *name;
	int (*show)(struct seq_file *file);
	const struct seq_operations *seq;
	size_t state_size;	/* of the zeroed state that each open file gets */
	ssize_t (*read)(void *state, char __user *to, size_t size, loff_t offset);
	/* Called only if the file is open for writing too, which keeps the module loaded. */
	__poll_t (*poll)(void *state, struct file *file, poll_table *table);
	/* Optional: sets up the state. If it fails, close() is not called. */
	int (*open)(void *state);
	/* Optional: handles each line that is written. @owner identifies the open file. */
	int (*line)(const char *line, size_t len, const void *owner, struct wc_refusal *why);
	/* For wc_proc_command(). @operand is the rest of the line, or NULL. */
	int (*command)(void *state, const char *verb, const char *operand, struct wc_refusal *why);
	/* Optional: called on release. @owner is NULL if nothing was written. */
	void (*close)(void *state, const void *owner);
};

extern const struct wc_proc_file wc_probes_file, wc_callers_file, wc_holders_file, wc_totals_file,
	wc_stats_file, wc_errors_file, wc_running_file, wc_channel_file;

/* The open file's private state, of state_size bytes. */
void *wc_proc_state(struct seq_file *file);

/* A line() that splits off the first word, and calls command(). It ignores a blank line. */
int wc_proc_command(const char *line, size_t len, const void *owner, struct wc_refusal *why);

/**
 * wc_errors_add() - Record a refused line in /proc/whocalled/errors
 * @err: the negative errno
 * @writer: the process that wrote it, in its own pid namespace
 * @line: the line, which need not end in a NUL
 * @len: its length
 * @why: the reason
 *
 * Context: Sleeps. In the writer's task, whose pid is recorded.
 */
void wc_errors_add(int err, pid_t writer, const char *line, size_t len,
		   const struct wc_refusal *why);

/**
 * wc_proc_init() - Create /proc/whocalled and its files
 *
 * Context: Sleeps.
 * Return: 0 or -ENOMEM.
 */
int wc_proc_init(void);

/* Not under wc_mutex: this waits for readers and writers, which take it. */
void wc_proc_cleanup(void);

#endif
