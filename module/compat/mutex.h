/* SPDX-License-Identifier: GPL-2.0-only */
/* The owner of a mutex. */
#ifndef WC_COMPAT_MUTEX_H
#define WC_COMPAT_MUTEX_H

#include <linux/mutex.h>
#include <linux/sched.h>

/* The low bits of a mutex's owner are flags. */
#define WC_MUTEX_FLAGS 7UL

/* Does the current task hold @mutex? Any context: in an interrupt, the answer is no. */
static __always_inline bool wc_compat_holds_mutex(struct mutex *mutex)
{
#ifdef CONFIG_PREEMPT_RT
	unsigned long owner = (unsigned long)READ_ONCE(mutex->rtmutex.owner);
#else
	unsigned long owner = atomic_long_read(&mutex->owner);
#endif

	return unlikely((owner ^ (unsigned long)current) <= WC_MUTEX_FLAGS) && in_task();
}

#endif
