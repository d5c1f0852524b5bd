/* SPDX-License-Identifier: GPL-2.0-only */
/* Perfetto's tracks: for each limit a counter of its value, and a slice for its winning holder. */
#ifndef WC_WATCH_TRACKS_H
#define WC_WATCH_TRACKS_H

#include "../../trace/track_events.h"

struct wc_hold_txn;
struct wc_watch;

/**
 * wc_tracks_draw() - Emit whatever has changed in a limit's two tracks
 * @txn: gives the watch, object and bucket; its shard and hit are not used
 * @value: the value that the limit has settled at
 *
 * Context: In a hit, with the watch's only shard locked.
 */
void wc_tracks_draw(struct wc_hold_txn *txn, s64 value);

/* The regfunc and unregfunc callbacks of the two tracepoints. They sleep. */
int wc_tracks_enable_values(void);
int wc_tracks_enable_holders(void);
void wc_tracks_disable(void);

/**
 * wc_tracks_init() - Allocate the tracks of a watch of WC_SHAPE_LIMIT
 * @watch: the watch, whose hooks are not yet attached
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0 or -ENOMEM.
 */
int wc_tracks_init(struct wc_watch *watch);

/* Ends the open slices and frees any tracks, after the last hit. Sleeps, under wc_mutex. */
void wc_tracks_cleanup(struct wc_watch *watch);

#endif
