/* SPDX-License-Identifier: GPL-2.0-only */
/* Gives the next probe the room that the names of past ones took. */
#ifndef WC_CONTROL_SWEEP_H
#define WC_CONTROL_SWEEP_H

#include <linux/list.h>

/* Under wc_mutex, after rows have been freed. @entries are all that remain. Sleeps. */
void wc_sweep(const struct list_head *entries);

#endif
