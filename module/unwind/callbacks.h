/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Which callback each context is running. A "dispatcher" is a function of the kernel that
 * runs callbacks through a pointer, as process_one_work() does. A callback that has left
 * by a tail call is on no stack and in no call instruction, so it is known only from here.
 */
#ifndef WC_UNWIND_CALLBACKS_H
#define WC_UNWIND_CALLBACKS_H

#include "../base/cause.h"
#include "../base/context.h"

struct kthread_worker;

/* What a dispatcher runs. */
enum wc_runs {
	WC_RUNS_NOTHING,
	WC_RUNS_WORK,
	WC_RUNS_KTHREAD_WORK,
	WC_RUNS_TIMER,
	WC_RUNS_HRTIMER,
	WC_RUNS_IRQ_THREAD,
	WC_RUNS_HANDLER,	/* any other handler of an interrupt; which one is not recorded */
};

/* The record of a running callback. Only the context that runs the callback touches it. */
struct wc_callback {
	const void *object;	/* the work item or timer, which may have been freed since */
	const void *function;
	const struct task_struct *task;
	u8 runs;		/* enum wc_runs; WC_RUNS_NOTHING once it has returned */
	/* For cause/follow.c. */
	bool only_delays;	/* it is the timer of a delayed work item */
	u32 generation;		/* in which @cause was set, or 0 */
	struct wc_cause cause;
};

/* Any context. What the function of vmlinux with the symbol @name runs. */
enum wc_runs wc_dispatcher_runs(const char *name);

/**
 * wc_callback_begin() - Record that the current context is about to run a callback
 * @runs: what kind it is
 * @object: the work item or timer
 * @function: the callback
 *
 * Context: Any but NMI. A worker must be in a hit.
 * Return: The record, or NULL if too many tasks have one.
 */
struct wc_callback *wc_callback_begin(enum wc_runs runs, const void *object, const void *function);

/* Records that the current context's callback has returned. Its context is as above. */
void wc_callback_end(void);

/**
 * wc_callback_last() - Find the record of the current context
 * @context: the context
 *
 * A task has a record only while its callback runs. An interrupt's stays afterwards.
 *
 * Context: In a hit.
 * Return: The record, or NULL.
 */
const struct wc_callback *wc_callback_last(enum wc_context context);

/**
 * wc_callback_function() - Find the callback that the innermost dispatcher is running
 * @runs: what that dispatcher runs
 * @context: the current context
 *
 * Context: In a hit.
 * Return: A pointer to the function, or NULL if it is not known.
 */
const void *wc_callback_function(enum wc_runs runs, enum wc_context context);

/* In a hit, in a task. The task's kthread worker, if it has one that is running work; or NULL. */
const struct kthread_worker *wc_callback_kthread_worker(void);

/*
 * The workers of work queues have records only between these two calls, which sleep and are
 * under wc_mutex. The first returns 0 or -ENOMEM.
 */
int wc_callbacks_add_workers(void);
void wc_callbacks_remove_workers(void);

/* Learns where a kernel thread keeps its data. Sleeps. */
void wc_callbacks_init(void);

#endif
