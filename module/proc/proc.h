/* SPDX-License-Identifier: GPL-2.0-only */
/* /proc/whocalled. */
#ifndef WC_PROC_PROC_H
#define WC_PROC_PROC_H

#include <linux/proc_fs.h>
#include <linux/seq_file.h>

#include "../base/refusal.h"

/* One file. Set show, or all of seq. */
struct wc_proc_file {
	const char *name;
	int (*show)(struct seq_file *file);
	const struct seq_operations *seq;
	size_t state_size;	/* zeroed, for each opener */
	/* Optional: takes each line that is written. @owner stands for the open file. */
	int (*line)(const char *line, size_t len, const void *owner, struct wc_refusal *why);
	/* Optional: as the file closes. @owner is NULL if nothing was written. */
	void (*close)(void *state, const void *owner);
};

extern const struct wc_proc_file wc_probes_file, wc_callers_file, wc_holders_file, wc_totals_file,
	wc_stats_file, wc_errors_file, wc_running_file;

/* The opener's state. */
void *wc_proc_state(struct seq_file *file);

/* Sleeps. Keeps a refused line for the errors file. */
void wc_errors_add(int err, const char *line, size_t len, const struct wc_refusal *why);

void wc_running_cleanup(void);

int wc_proc_init(void);
void wc_proc_cleanup(void);

#endif
