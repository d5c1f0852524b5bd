/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a row of holders that say who has the lock, and what that task is doing. */
#ifndef WC_WATCH_TYPES_LOCK_HOLDER_H
#define WC_WATCH_TYPES_LOCK_HOLDER_H

#include "../watch.h"

/* The show_hold() of the watch "locks". */
void wc_lock_holder_show(struct seq_file *file, struct wc_watch *watch, const struct wc_hold *hold);

#endif
