/* SPDX-License-Identifier: GPL-2.0-only */
/* The insides of a mutex and an rwsem, and the ways to hook a wait for one. */
#ifndef WC_COMPAT_LOCKS_H
#define WC_COMPAT_LOCKS_H

#include <linux/rwsem.h>
#include <trace/events/lock.h>

#include "mutex.h"

/* The kernel defines these only in kernel/locking/. */
#define WC_MUTEX_WAITERS	1UL	/* in a mutex's owner */
#define WC_MUTEX_PICKUP		4UL
#define WC_RWSEM_READER_OWNED	1UL	/* in an rwsem's owner */
#define WC_RWSEM_FLAGS		7UL
#define WC_RWSEM_WRITER_LOCKED	1UL	/* in its count */
#define WC_RWSEM_WAITERS	2UL
#define WC_RWSEM_READER_SHIFT	8

/* How struct mutex_waiter and struct rwsem_waiter begin. Each lies on its task's stack. */
struct wc_lock_waiter {
	struct list_head list;
	struct task_struct *task;
};

/* The offset of a member of a lock. PREEMPT_RT's locks have none of those that we read. */
#ifdef CONFIG_PREEMPT_RT
#define WC_LOCK_OFFSET(...) 0
#else
#define WC_LOCK_OFFSET(type, member) offsetof(struct type, member)
#endif

/* A lock's queue is a list whose head is in the lock, or a ring that the lock points to. */
#ifdef WC_HAVE_FIRST_WAITER
#define WC_QUEUE_OFFSET(type) WC_LOCK_OFFSET(type, first_waiter)
#else
#define WC_QUEUE_OFFSET(type) WC_LOCK_OFFSET(type, wait_list)
#endif

/* Is @pfn ordinary memory, and not a device's? arm64's pfn_valid() does not say. */
#ifdef CONFIG_ARM64
#define wc_compat_is_ram(pfn) pfn_is_map_memory(pfn)
#else
#define wc_compat_is_ram(pfn) pfn_valid(pfn)
#endif

/* Without the tracepoints of Linux 5.19 or Android's hooks, the slow paths' calls are followed. */
#if defined(LCB_F_MUTEX)
#define WC_WAITS_BY_TRACEPOINTS 1
#elif defined(CONFIG_ANDROID_VENDOR_HOOKS)
#define WC_WAITS_BY_VENDOR_HOOKS 1
#else
#define WC_WAITS_BY_CALLS 1
#endif

#endif
