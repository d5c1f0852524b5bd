/* SPDX-License-Identifier: GPL-2.0-only */
/* Waiting for hits. */
#ifndef WC_COMPAT_RCU_H
#define WC_COMPAT_RCU_H

#include <linux/rcupdate.h>

/* Waits for every section with interrupts off, even where RCU is not watching. */
static inline void wc_compat_synchronize_irqs_off(void)
{
	synchronize_rcu();
#if defined(CONFIG_TASKS_RUDE_RCU) && !defined(WC_GKI)
	synchronize_rcu_tasks_rude();
#endif
}

#endif
