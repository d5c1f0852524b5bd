/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Follows a cause from the code that hands work over, through the table of what is
 * pending, to the record of the callback that runs. All of these run in a hit.
 */
#ifndef WC_CAUSE_FOLLOW_H
#define WC_CAUSE_FOLLOW_H

#include "../count/hit.h"
#include "pending.h"

struct kthread_work;

/**
 * wc_cause_find() - Find the cause of the callback that the current context is running
 * @context: the context
 * @cause: receives the cause, or zeroes if the hand-off was not seen
 *
 * Return: false, with @cause not set, if no work item or timer is running.
 */
bool wc_cause_find(enum wc_context context, struct wc_cause *cause);

/* Each records a hand-off, from a hit at the kernel's tracepoint for it. */
void wc_follow_work(struct wc_hit *hit, struct work_struct *work);
void wc_follow_kthread_work(struct wc_hit *hit, struct kthread_worker *worker,
			    struct kthread_work *work);
void wc_follow_timer(struct wc_hit *hit, struct timer_list *timer);
void wc_follow_hrtimer(struct wc_hit *hit, struct hrtimer *timer);

/**
 * wc_follow_kthread_call() - Record a hand-off of kthread work that has no tracepoint
 * @hit: a hit at the entry of kthread_queue_work() or its kin
 * @worker: the worker
 * @work: the work item
 * @moves: the call moves an item that is pending, where the others would leave it alone
 */
void wc_follow_kthread_call(struct wc_hit *hit, struct kthread_worker *worker,
			    struct kthread_work *work, bool moves);

/* Gives @callback, which is about to run, the cause that its object was pending with. */
void wc_follow_start(struct wc_callback *callback);

#endif
