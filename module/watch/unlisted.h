/* SPDX-License-Identifier: GPL-2.0-only */
/* Counts that have one part, and that no census checks. wc_counted_get() records their gets. */
#ifndef WC_WATCH_UNLISTED_H
#define WC_WATCH_UNLISTED_H

#include "counted.h"

/* In a hit. Notes a get that the watch's filter left out, so that its put ends no other hold. */
void wc_unlisted_filtered(struct wc_watch *watch, struct wc_hit *hit,
			  const struct wc_count_call *call);

/* In a hit. Records a put. This sets @call->row if it needs it. */
void wc_unlisted_put(struct wc_watch *watch, struct wc_hit *hit, struct wc_count_call *call);

#endif
