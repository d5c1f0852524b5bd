/* SPDX-License-Identifier: GPL-2.0-only */
/* Makes the waits of the watch "locks" agree with the kernel's queues. */
#ifndef WC_WATCH_TYPES_LOCK_CENSUS_H
#define WC_WATCH_TYPES_LOCK_CENSUS_H

#include "../census.h"

/* Adds the waits that no hook saw begin, and ends those that are over. Sleeps, under wc_mutex. */
void wc_lock_census(struct wc_census *census);

#endif
