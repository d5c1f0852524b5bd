/* SPDX-License-Identifier: GPL-2.0-only */
/* Starts and stops a watch. */
#ifndef WC_WATCH_SETUP_H
#define WC_WATCH_SETUP_H

#include "watch.h"

/* What this kernel lacks for a watch of @type, in words for the user; or NULL. */
const char *wc_watch_missing(const struct wc_watch_type *type);

/**
 * wc_watch_start() - Allocate a watch's tables and attach its hooks
 * @watch: a zeroed watch, with its entry's spec and stats set up
 * @type: the type that it is to have
 * @why: receives the reason for a failure
 *
 * A failure undoes nothing: detach the taps, and call wc_watch_cleanup().
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_watch_start(struct wc_watch *watch, const struct wc_watch_type *type,
		   struct wc_refusal *why);

/* Call once no hit can reach the watch, even if it never started. Sleeps, under wc_mutex. */
void wc_watch_cleanup(struct wc_entry *entry);

#endif
