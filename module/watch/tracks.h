/* SPDX-License-Identifier: GPL-2.0-only */
/* Perfetto's tracks: for each limit a counter of its value, and a slice for its winning holder. */
#ifndef WC_WATCH_TRACKS_H
#define WC_WATCH_TRACKS_H

#include "../../trace/track_events.h"
#include "objects.h"

/* Emits whatever has changed in a limit's two tracks. In a transaction on the limit. */
void wc_tracks_draw(struct wc_hold_txn *txn, void *unused);

static __always_inline void wc_tracks_update(struct wc_hold_txn *txn)
{
	if (trace_limit_value_enabled() || trace_limit_holder_enabled())
		wc_tracks_draw(txn, NULL);
}

/* The regfunc and unregfunc callbacks of the two tracepoints. They sleep. */
int wc_tracks_enable_values(void);
int wc_tracks_enable_holders(void);
void wc_tracks_disable(void);

/* Has all of a watch's limits drawn whenever a recording begins. Sleeps, under wc_mutex. */
void wc_tracks_start(struct wc_watch *watch);

/* Ends any watch's open slices, after its last hit. Sleeps, under wc_mutex. */
void wc_tracks_stop(struct wc_watch *watch);

#endif
