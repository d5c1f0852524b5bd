/* SPDX-License-Identifier: GPL-2.0-only */
/* rcu_barrier() with a time limit. */
#ifndef WC_WATCH_TYPES_RCU_FLUSH_H
#define WC_WATCH_TYPES_RCU_FLUSH_H

/**
 * wc_rcu_flush() - Wait until the callbacks that call_rcu() has queued so far have run
 *
 * Gives up after a second, so that our files can still be read while RCU is stalled.
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_rcu_flush(void);

/* Waits for a flush that was given up on. Sleeps, under wc_mutex. */
void wc_rcu_flush_cleanup(void);

#endif
