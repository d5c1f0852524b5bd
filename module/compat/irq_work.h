/* SPDX-License-Identifier: GPL-2.0-only */
/* Work that runs in an interrupt. */
#ifndef WC_COMPAT_IRQ_WORK_H
#define WC_COMPAT_IRQ_WORK_H

#include <linux/irq_work.h>

/* PREEMPT_RT runs an irq_work in a thread, unless it is marked as hard. */
static inline void wc_compat_init_hard_irq_work(struct irq_work *work,
						void (*func)(struct irq_work *work))
{
#ifdef IRQ_WORK_INIT_HARD
	*work = IRQ_WORK_INIT_HARD(func);
#else
	init_irq_work(work, func);
#endif
}

#endif
