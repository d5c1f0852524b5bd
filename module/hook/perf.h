/* SPDX-License-Identifier: GPL-2.0-only */
/* The hook for a tracepoint that goes through a perf counter. */
#ifndef WC_HOOK_PERF_H
#define WC_HOOK_PERF_H

#include "tap.h"

extern const struct wc_hook wc_perf_hook;

#endif
