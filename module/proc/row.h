/* SPDX-License-Identifier: GPL-2.0-only */
/* What the files that list callers have in common. */
#ifndef WC_PROC_ROW_H
#define WC_PROC_ROW_H

#include "../probe/entry.h"
#include "proc.h"

/* The first member of the state of any file that uses wc_rows_start(). */
struct wc_row_cursor {
	struct wc_row *row;
	struct wc_tally *tally;
	struct wc_key key;
};

/*
 * The seq_operations that yield SEQ_START_TOKEN, and then the cursor at each row.
 * wc_rows_start() takes wc_mutex, and wc_rows_stop() releases it.
 */
void *wc_rows_start(struct seq_file *file, loff_t *pos);
void *wc_rows_next(struct seq_file *file, void *item, loff_t *pos);
void wc_rows_stop(struct seq_file *file, void *item);

void wc_show_header(struct seq_file *file);

/* These print @label and then the value. */
void wc_show_u64(struct seq_file *file, const char *label, u64 number);
void wc_show_s64(struct seq_file *file, const char *label, s64 number);

/* These escape their text, which is untrusted. @text ends at a NUL, or after @len bytes. */
void wc_show_text(struct seq_file *file, const char *label, const char *text, size_t len);
void wc_show_task(struct seq_file *file, const char *comm, pid_t pid);

/* Prints @key's notes, caller and stack, and the newline that ends the row. Under wc_mutex. */
void wc_show_caller(struct seq_file *file, const struct wc_key *key);

#endif
