/* SPDX-License-Identifier: GPL-2.0-only */
/* Perfetto's tracks: for each limit a counter of its value, and a slice for its winning holder. */
#ifndef WC_WATCH_TRACKS_H
#define WC_WATCH_TRACKS_H

#include "../../trace/track_events.h"

struct wc_hold_txn;
struct wc_watch;

/* In a hit, once a limit has settled at @value. Sends what has changed, if anything. */
void wc_tracks_draw(struct wc_hold_txn *txn, s64 value);

/* The kernel calls these as each of the two events is enabled and disabled. They sleep. */
int wc_tracks_enable_values(void);
int wc_tracks_enable_holders(void);
void wc_tracks_disable(void);

/* Under wc_mutex, for a watch of limits: before its hooks attach, and once its hits have ended. */
int wc_tracks_init(struct wc_watch *watch);
void wc_tracks_cleanup(struct wc_watch *watch);

#endif
