/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds the tasks that are asleep, and makes the stack of one the origin of a walk. */
#ifndef WC_UNWIND_SLEEPER_H
#define WC_UNWIND_SLEEPER_H

#include "walk_state.h"

/**
 * wc_walk_from_sleeper() - Set a walk's origin to where a task was switched out
 * @walk: the walk, whose first frame will be __schedule(), as at the sched_switch tracepoint
 * @task: a task that is off its CPU, and cannot be woken until the last walk is over
 *
 * Where we have no unwinder of our own, walks from this origin are cut at once.
 *
 * Context: In a hit.
 */
void wc_walk_from_sleeper(struct wc_walk *walk, struct task_struct *task);

/**
 * wc_sleeper_state() - Find out whether a task is asleep
 * @task: the task
 *
 * Every wakeup takes pi_lock, so holding it keeps a sleeper asleep and its stack as it is.
 *
 * Context: Under @task's pi_lock.
 * Return: Its state if it is asleep and off its CPU; otherwise TASK_RUNNING.
 */
unsigned int wc_sleeper_state(struct task_struct *task);

/* Runs under the pi_lock of @task, which is asleep in @state. */
typedef void (*wc_sleeper_visitor)(struct task_struct *task, unsigned int state, void *data);

/* Calls @visit for each task that is asleep, and maybe twice. Sleeps. */
void wc_sleepers_visit(wc_sleeper_visitor visit, void *data);

#endif
