/* SPDX-License-Identifier: GPL-2.0-only */
/* Kernel lockdown: register_kprobe() and similar functions leave this check to their callers. */
#ifndef WC_BASE_LOCKDOWN_H
#define WC_BASE_LOCKDOWN_H

#include <linux/security.h>

#define WC_LOCKED_DOWN "the kernel is locked down, which forbids tracing"

/* Does lockdown forbid kprobes, or access to tracefs? */
static inline bool wc_locked_down(void)
{
	return IS_ENABLED(CONFIG_SECURITY_LOCKDOWN_LSM) &&
	       (security_locked_down(LOCKDOWN_KPROBES) || security_locked_down(LOCKDOWN_TRACEFS));
}

#endif
