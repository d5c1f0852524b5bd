/* SPDX-License-Identifier: GPL-2.0-only */
/* Hooks points with kprobes. All under wc_mutex. */
#ifndef WC_HOOK_KPROBE_H
#define WC_HOOK_KPROBE_H

#include "point.h"

int wc_kprobe_add(struct wc_point *point);

/* The kprobe may fire until the next flush. */
void wc_kprobe_remove(struct wc_point *point);
void wc_kprobe_flush(void);

/* The hits that the kernel could not deliver to the point's kprobe. */
unsigned long wc_kprobe_missed(const struct wc_point *point);

#endif
