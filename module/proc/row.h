/* SPDX-License-Identifier: GPL-2.0-only */
/* What the files that list callers have in common. All under wc_mutex. */
#ifndef WC_PROC_ROW_H
#define WC_PROC_ROW_H

#include "../probe/entry.h"
#include "proc.h"

/* The start of the state of a file that lists rows of counts. */
struct wc_row_cursor {
	struct wc_row *row;
	struct wc_tally *tally;
	struct wc_key key;
};

/* For struct seq_operations: SEQ_START_TOKEN, then the cursor for each row. They lock. */
void *wc_rows_start(struct seq_file *file, loff_t *pos);
void *wc_rows_next(struct seq_file *file, void *item, loff_t *pos);
void wc_rows_stop(struct seq_file *file, void *item);

void wc_show_header(struct seq_file *file);

/* Text from outside, after @label. */
void wc_show_u64(struct seq_file *file, const char *label, u64 number);
void wc_show_s64(struct seq_file *file, const char *label, s64 number);
void wc_show_text(struct seq_file *file, const char *label, const char *text, size_t len);
void wc_show_task(struct seq_file *file, const char *comm, pid_t pid);

/* Ends the row. */
void wc_show_caller(struct seq_file *file, const struct wc_key *key);

#endif
