// SPDX-License-Identifier: GPL-2.0-only
/* The names of each subsystem's own functions. */
#include <linux/stddef.h>

#include "plumbing.h"

const char * const wc_plumbing_handoffs[] = {
	"__queue_work", "queue_work_on", "queue_work_node", "queue_work", "schedule_work*",
	"__queue_delayed_work", "queue_delayed_work*", "mod_delayed_work*", "schedule_delayed_work*",
	"kthread_insert_work", "kthread_queue_*work", "__kthread_queue_delayed_work",
	"kthread_mod_delayed_work", "enqueue_timer", "internal_add_timer", "__mod_timer",
	"mod_timer*", "add_timer*", "timer_reduce", "enqueue_hrtimer", "*hrtimer_start*",
	"remove_and_enqueue_same_base", "debug_activate", NULL
};
