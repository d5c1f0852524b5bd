/* SPDX-License-Identifier: GPL-2.0-only */
/* The stack of a task that is asleep, as the origin of a walk. */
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

#endif
