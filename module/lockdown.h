/* SPDX-License-Identifier: GPL-2.0-only */
/* Allows no more under lockdown than the kernel's own tracing does. */
#ifndef WC_LOCKDOWN_H
#define WC_LOCKDOWN_H

#include "refusal.h"

int wc_lockdown_check(struct wc_refusal *why);

#endif
