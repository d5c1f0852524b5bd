/* SPDX-License-Identifier: GPL-2.0-only */
/* The hook for the entry of functions, by ftrace or by kprobes. */
#ifndef WC_HOOK_FUNCTION_H
#define WC_HOOK_FUNCTION_H

#include "tap.h"

extern const struct wc_hook wc_function_hook;

/**
 * wc_function_flush() - Finish unhooking the functions that have no tap left
 *
 * Context: Sleeps, under wc_mutex.
 */
void wc_function_flush(void);

/**
 * wc_function_reclaim() - Free the points, links and parts of detached taps
 *
 * Context: Under wc_mutex, after wc_function_flush() and then wc_guard_synchronize().
 */
void wc_function_reclaim(void);

/* As wc_tap_visit_calls(), for an attached tap that follows returns. */
void wc_function_visit_calls(struct wc_tap *tap, wc_call_visitor visit);

#endif
