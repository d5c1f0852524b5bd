/* SPDX-License-Identifier: GPL-2.0-only */
/* The list of probes and watches. All of these sleep, and take wc_mutex themselves. */
#ifndef WC_CONTROL_CONTROL_H
#define WC_CONTROL_CONTROL_H

#include "../probe/entry.h"

/* Oldest first. Guarded by wc_mutex. */
extern struct list_head wc_entries;

/* Carries out one line. A temp entry ends with @owner, which may be NULL if there is none. */
int wc_control_line(const char *line, size_t len, const void *owner, struct wc_refusal *why);

/* Zeroes the probe called @name, or if that is NULL all but other processes' temp probes. */
int wc_control_clear(const char *name, struct wc_refusal *why);

/* Removes the temp entries of @owner, or every entry if it is NULL. */
void wc_control_remove(const void *owner);

#endif
