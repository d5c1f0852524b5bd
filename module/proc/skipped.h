/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a probe's row in stats that say what "past" has skipped. */
#ifndef WC_PROC_SKIPPED_H
#define WC_PROC_SKIPPED_H

#include <linux/seq_file.h>

#include "../count/skip.h"

/* Prints nothing if @skip is NULL, or has skipped nothing for "past". Under wc_mutex. */
void wc_show_skipped(struct seq_file *file, const struct wc_skip *skip);

#endif
