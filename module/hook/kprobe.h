/* SPDX-License-Identifier: GPL-2.0-only */
/* Hooks points with kprobes. */
#ifndef WC_HOOK_KPROBE_H
#define WC_HOOK_KPROBE_H

#include <linux/workqueue.h>

#include "point.h"

/* What both a kprobe's state and a kretprobe's begin with. */
struct wc_kprobe {
	struct work_struct removal;	/* unregisters it */
};

/**
 * wc_kprobe_add() - Register a kprobe at the entry of a point's function
 * @point: the point. The caller frees @point->kprobe, once it is removed and flushed.
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_kprobe_add(struct wc_point *point);

/**
 * wc_kprobe_remove() - Start unregistering a point's kprobe or kretprobe
 * @point: the point, whose kprobe may fire until wc_kprobe_flush() has returned
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_kprobe_remove(struct wc_point *point);

/**
 * wc_kprobe_flush() - Wait until every removed kprobe is unregistered
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_kprobe_flush(void);

/* The nmissed count of the point's kprobe: hits that were not delivered. Under wc_mutex. */
unsigned long wc_kprobe_missed(const struct wc_point *point);

#endif
