/* SPDX-License-Identifier: GPL-2.0-only */
/* Frees the symbols that removed or cleared probes left behind, to make room for new ones. */
#ifndef WC_CONTROL_SWEEP_H
#define WC_CONTROL_SWEEP_H

#include <linux/list.h>

/**
 * wc_sweep() - Free the symbols that no row refers to, if the table is over half full
 * @entries: all the remaining probes and watches, whose skip verdicts are reset
 *
 * Context: Sleeps, under wc_mutex. Call it after rows have been freed.
 */
void wc_sweep(const struct list_head *entries);

#endif
