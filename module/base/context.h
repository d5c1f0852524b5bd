/* SPDX-License-Identifier: GPL-2.0-only */
/* Whether code runs for a task or in an interrupt. */
#ifndef WC_BASE_CONTEXT_H
#define WC_BASE_CONTEXT_H

#include <linux/preempt.h>
#include <linux/sched.h>

#include "../../trace/abi.h"

#define WC_CONTEXT_ID(id, ...) WC_IN_##id,
enum wc_context { WC_IN_TASK, WC_INTERRUPTS(WC_CONTEXT_ID) };

/* The context, as it would be without the innermost @traps NMIs, each a hard interrupt too. */
static __always_inline enum wc_context wc_context_below(unsigned int traps)
{
	if (likely(in_task()))
		return WC_IN_TASK;
	if (in_nmi() > traps * NMI_OFFSET)
		return WC_IN_NMI;
	if (hardirq_count() > traps * HARDIRQ_OFFSET)
		return WC_IN_HARDIRQ;
	return in_serving_softirq() ? WC_IN_SOFTIRQ : WC_IN_TASK;
}

/* Not for a hit that may have come through a breakpoint: see wc_origin_context(). */
static __always_inline enum wc_context wc_context(void)
{
	return wc_context_below(0);
}

#endif
