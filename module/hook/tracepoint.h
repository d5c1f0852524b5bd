/* SPDX-License-Identifier: GPL-2.0-only */
/* The hook that registers a probe directly on a tracepoint. */
#ifndef WC_HOOK_TRACEPOINT_H
#define WC_HOOK_TRACEPOINT_H

#include "tap.h"

extern const struct wc_hook wc_tracepoint_hook;

/**
 * wc_tracepoint_flush() - Wait until the probes that were unregistered have returned
 *
 * Context: Under wc_mutex. Sleeps, if any was unregistered since the last call.
 */
void wc_tracepoint_flush(void);

#endif
