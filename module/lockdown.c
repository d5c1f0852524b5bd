// SPDX-License-Identifier: GPL-2.0-only
/* register_kprobe() and its like leave the lockdown check to their callers. */
#include <linux/security.h>

#include "lockdown.h"

int wc_lockdown_check(struct wc_refusal *why)
{
	if (!IS_ENABLED(CONFIG_SECURITY_LOCKDOWN_LSM))
		return 0;
	if (security_locked_down(LOCKDOWN_KPROBES) || security_locked_down(LOCKDOWN_TRACEFS))
		return wc_refuse(why, -EPERM, "the kernel is locked down, which forbids tracing");
	return 0;
}
