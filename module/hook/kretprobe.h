/* SPDX-License-Identifier: GPL-2.0-only */
/* The hook for the entry and the return of a function. */
#ifndef WC_HOOK_KRETPROBE_H
#define WC_HOOK_KRETPROBE_H

#include "tap.h"

extern const struct wc_hook wc_kretprobe_hook;

#endif
