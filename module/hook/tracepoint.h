/* SPDX-License-Identifier: GPL-2.0-only */
/* The hook for a tracepoint that registers a probe on it. */
#ifndef WC_HOOK_TRACEPOINT_H
#define WC_HOOK_TRACEPOINT_H

#include "tap.h"

extern const struct wc_hook wc_tracepoint_hook;

/* Under wc_mutex. Sleeps until the probes that were detached have returned, if there are any. */
void wc_tracepoint_flush(void);

#endif
