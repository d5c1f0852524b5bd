/* SPDX-License-Identifier: GPL-2.0-only */
/* The hook for the entry of functions, by ftrace or by kprobes. */
#ifndef WC_HOOK_FUNCTION_H
#define WC_HOOK_FUNCTION_H

#include "tap.h"

extern const struct wc_hook wc_function_hook;

/* Under wc_mutex. These finish a detach: the first before hits have ended, the second after. */
void wc_function_flush(void);
void wc_function_reclaim(void);

#endif
