/* SPDX-License-Identifier: GPL-2.0-only */
/* Starts and stops a watch. Those two sleep, under wc_mutex. */
#ifndef WC_WATCH_SETUP_H
#define WC_WATCH_SETUP_H

#include "watch.h"

/* What this kernel lacks for a watch of @type, in words for the user; or NULL. */
const char *wc_watch_missing(const struct wc_watch_type *type);

/* Makes @watch one of @type: sets up its tables, and attaches its hooks. */
int wc_watch_start(struct wc_watch *watch, const struct wc_watch_type *type, struct wc_refusal *why);

/* Once no hit can reach the watch, whether or not it was started. */
void wc_watch_cleanup(struct wc_entry *entry);

#endif
