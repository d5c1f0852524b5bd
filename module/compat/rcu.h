/* SPDX-License-Identifier: GPL-2.0-only */
/* RCU, as hits see it. */
#ifndef WC_COMPAT_RCU_H
#define WC_COMPAT_RCU_H

#include <linux/rcupdate.h>

/*
 * The symbol list of android15-6.6 lacks rcu_is_watching(). Without the function tracer,
 * RCU is always watching in a hit there: a breakpoint exception makes RCU watch, and
 * since Linux 6.3 arm64 has no tracepoint where RCU is not watching.
 */
static __always_inline bool wc_compat_rcu_is_watching(void)
{
	return __is_defined(WC_AVOID_RCU_IS_WATCHING) || rcu_is_watching();
}

#endif
