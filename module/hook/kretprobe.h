/* SPDX-License-Identifier: GPL-2.0-only */
/* Hooks points with kretprobes, for taps that follow calls to their return. */
#ifndef WC_HOOK_KRETPROBE_H
#define WC_HOOK_KRETPROBE_H

#include "point.h"

/**
 * wc_kretprobe_add() - Register a kretprobe on a point's function
 * @point: the point
 * @link: its only link, whose tap, stem and is_part are set
 *
 * Undo it with wc_kprobe_remove() and wc_kprobe_flush(), and then wc_kretprobe_free().
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_kretprobe_add(struct wc_point *point, const struct wc_link *link);
void wc_kretprobe_free(struct wc_point *point);

/**
 * wc_kretprobe_collect() - Count the calls whose task has exited as WC_LOST_UNRETURNED
 * @point: a point that has not been removed
 *
 * Context: Under wc_mutex.
 * Return: How many calls the kernel could not deliver, since the point was added.
 */
unsigned long wc_kretprobe_collect(const struct wc_point *point);

/* Under wc_mutex. Counts every call under way as WC_LOST_UNRETURNED, before @point is removed. */
void wc_kretprobe_give_up(const struct wc_point *point);

/* Under wc_mutex. Adds @point's calls under way, and their room, to @status. */
void wc_kretprobe_status(const struct wc_point *point, struct wc_tap_status *status);

/* Under wc_mutex. As wc_tap_visit_calls(), for one point. */
void wc_kretprobe_visit(const struct wc_point *point, wc_call_visitor visit);

#endif
