/* SPDX-License-Identifier: GPL-2.0-only */
/* The scheduler's tracepoints, and the state of a task. */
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

static __always_inline unsigned int wc_compat_task_state(const struct task_struct *task)
{
#ifdef WC_HAVE_TASK_STATE_RENAMED
	return READ_ONCE(task->__state);
#else
	return READ_ONCE(task->state);
#endif
}

/* Is @task running, or waiting for a CPU? From 6.12 a sleeper may linger on its run queue. */
static inline bool wc_compat_task_is_runnable(const struct task_struct *task)
{
#ifdef WC_HAVE_DELAYED_DEQUEUE
	if (READ_ONCE(task->se.sched_delayed))
		return false;
#endif
	return READ_ONCE(task->on_rq);
}

static inline bool wc_compat_task_is_on_cpu(struct task_struct *task)
{
#ifdef CONFIG_SMP
	/* Pairs with the release in finish_task(). */
	return smp_load_acquire(&task->on_cpu);
#else
	return task == current;
#endif
}

/* Waits until @task, which has gone to sleep and cannot be woken, has saved its registers. */
static inline void wc_compat_wait_off_cpu(struct task_struct *task)
{
	while (wc_compat_task_is_on_cpu(task))
		cpu_relax();
}

#endif
