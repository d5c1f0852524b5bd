/* SPDX-License-Identifier: GPL-2.0-only */
/* Hooks points with ftrace. Changes are batched, and are all in effect after a flush. */
#ifndef WC_HOOK_FTRACE_H
#define WC_HOOK_FTRACE_H

#include "point.h"

/**
 * wc_ftrace_add() - Queue a point to be hooked
 * @point: the point, with its function set
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0, -ENOMEM, or -EOPNOTSUPP if ftrace cannot hook the function.
 */
int wc_ftrace_add(struct wc_point *point);

/* Like wc_ftrace_add(), but only finds out whether it would succeed. */
int wc_ftrace_try(unsigned long function);

/**
 * wc_ftrace_remove() - Queue a point to be unhooked
 * @point: the point, which hits may use until wc_guard_synchronize() has returned
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_ftrace_remove(struct wc_point *point);

/**
 * wc_ftrace_flush() - Apply the queued changes to the ftrace filter
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0, or the first error in hooking a point since the last flush.
 */
int wc_ftrace_flush(void);

/**
 * wc_ftrace_hold() - Keep ftrace switched on, for a kretprobe that relies on it
 * @change: 1 to take a hold, or -1 to drop one
 *
 * kernel.ftrace_enabled=0 silences the kprobes on ftrace sites, and counts no miss. The kernel
 * refuses that setting while our ops is registered, so a hold keeps it registered. If ftrace is
 * off already, the next wc_ftrace_flush() fails.
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_ftrace_hold(int change);

#endif
