/* SPDX-License-Identifier: GPL-2.0-only */
/* The scheduler's tracepoints. */
#ifndef WC_COMPAT_SCHED_H
#define WC_COMPAT_SCHED_H

#include <linux/mm.h>
#include <trace/events/sched.h>

#ifdef WC_HAVE_SWITCH_PREV_STATE
#define WC_SWITCH_PARAMS \
	bool preempt, struct task_struct *prev, struct task_struct *next, unsigned int prev_state
#else
#define WC_SWITCH_PARAMS bool preempt, struct task_struct *prev, struct task_struct *next
#endif

/* The state of the task being switched out, in a probe declared with WC_SWITCH_PARAMS. */
#if defined(WC_HAVE_SWITCH_PREV_STATE)
#define WC_SWITCH_STATE prev_state
#elif defined(WC_HAVE_TASK_STATE_RENAMED)
#define WC_SWITCH_STATE READ_ONCE(prev->__state)
#else
#define WC_SWITCH_STATE READ_ONCE(prev->state)
#endif

#endif
