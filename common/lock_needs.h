/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a kernel may lack for the locks watch. The module's refusal and "doctor" both say these. */
#ifndef WHOCALLED_LOCK_NEEDS_H
#define WHOCALLED_LOCK_NEEDS_H

#define WC_LOCKS_NEED_NO_RT \
	"ordinary mutexes and rwsems: under PREEMPT_RT they are built on rt_mutex"

/* Without the tracepoints, the watch puts kretprobes on the slow paths of mutexes and rwsems. */
#define WC_LOCKS_NEED_EVENTS_OR		"the lock:contention tracepoints of Linux 5.19, or "
#define WC_LOCKS_NEED_KRETPROBES	WC_LOCKS_NEED_EVENTS_OR "CONFIG_KRETPROBES"
#define WC_LOCKS_NEED_SLOW_PATHS	WC_LOCKS_NEED_EVENTS_OR "a build without lockdep and LTO"

#endif /* WHOCALLED_LOCK_NEEDS_H */
