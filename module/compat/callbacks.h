/* SPDX-License-Identifier: GPL-2.0-only */
/* Work items, kthread work and timers: their tracepoints, and the kernel's private state. */
#ifndef WC_COMPAT_CALLBACKS_H
#define WC_COMPAT_CALLBACKS_H

#include <linux/kthread.h>
#include <linux/workqueue.h>
#include <trace/events/workqueue.h>

#include "handlers.h"
#include "sched.h"

#ifdef WC_HAVE_HRTIMER_BASES_H
#include <linux/hrtimer_bases.h>
#endif

#ifdef WC_HAVE_QUEUE_UNSIGNED_CPU
#define WC_QUEUE_WORK_PARAMS unsigned int cpu, struct pool_workqueue *pwq, struct work_struct *work
#else
#define WC_QUEUE_WORK_PARAMS int cpu, struct pool_workqueue *pwq, struct work_struct *work
#endif

#ifdef WC_HAVE_TIMER_BUCKET_EXPIRY
#define WC_TIMER_START_PARAMS struct timer_list *timer, unsigned long bucket_expiry
#else
#define WC_TIMER_START_PARAMS struct timer_list *timer, unsigned long expires, unsigned int flags
#endif

#ifdef WC_HAVE_HRTIMER_WAS_ARMED
#define WC_HRTIMER_START_PARAMS struct hrtimer *timer, enum hrtimer_mode mode, bool was_armed
#else
#define WC_HRTIMER_START_PARAMS struct hrtimer *timer, enum hrtimer_mode mode
#endif

/* Kthread work has tracepoints from Linux 5.11 on. */
#define WC_KTHREAD_EVENTS __is_defined(WC_HAVE_KTHREAD_EVENTS)

#ifndef WC_HAVE_KTHREAD_EVENTS
#define check_trace_callback_type_sched_kthread_work_queue_work(probe)		((void)(probe))
#define check_trace_callback_type_sched_kthread_work_execute_start(probe)	((void)(probe))
#define check_trace_callback_type_sched_kthread_work_execute_end(probe)		((void)(probe))
#endif

/* The start of workqueue.c's struct worker. wc_callbacks_init() checks it. */
struct wc_compat_worker {
	struct list_head entry;
	struct work_struct *current_work;
	work_func_t current_func;
};

/* The current kernel thread's struct kthread, whose layout is private, as words; or NULL. */
static inline void * const *wc_compat_kthread(void)
{
	if (!(current->flags & PF_KTHREAD))
		return NULL;
#ifdef WC_HAVE_WORKER_PRIVATE
	return current->worker_private;
#else
	return (__force void *)current->set_child_tid;
#endif
}

#endif
