// SPDX-License-Identifier: GPL-2.0-only
/* blocked: where tasks sleep, from being switched out until they are switched back in. */
#include "../../compat/sched.h"
#include "../../unwind/sleeper.h"
#include "../census.h"
#include "../holds.h"

/* A kernel thread that waits for work. A workqueue's worker does that only in TASK_IDLE. */
static __always_inline u32 idle_flag(const struct task_struct *task, unsigned int state)
{
	if (likely(!(task->flags & PF_KTHREAD)))
		return 0;
	if (state & (TASK_NOLOAD | TASK_PARKED))
		return WC_HOLD_IDLE;
	return state & TASK_INTERRUPTIBLE && !(task->flags & PF_WQ_WORKER) ? WC_HOLD_IDLE : 0;
}

static void on_switch(void *tap, WC_SWITCH_PARAMS)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_hit *hit = wc_tap_enter(tap);
	struct wc_change change = { .object = (unsigned long)next, .value = 1 };
	unsigned int state;

	if (unlikely(!hit))
		return;
	if (!is_idle_task(next))
		wc_holds_release(watch, hit, &change, WC_RELEASE_IF_HELD);
	/* Not the tracepoint's prev_state, which is stale if a signal kept the task awake. */
	state = wc_compat_task_state(prev);
	if (!preempt && state != TASK_RUNNING && state != TASK_DEAD &&
	    wc_watch_admits(watch, hit)) {
		change.object = (unsigned long)prev;
		change.flags = idle_flag(prev, state);
		change.row = wc_watch_caller(watch, hit);
		wc_holds_acquire(watch, hit, &change);
	}
	wc_hit_exit(hit);
}

/* @task is asleep and cannot be woken. If on_switch() saw it go to sleep, it has a hold. */
static void adopt(struct task_struct *task, unsigned int state, void *data)
{
	struct wc_watch *watch = data;
	struct wc_task sleeper;
	struct wc_change change = {
		.object = (unsigned long)task,
		.value = 1,
		.flags = WC_HOLD_OLDER | idle_flag(task, state),
		.task = &sleeper,
	};
	struct wc_hold_txn txn;

	if (!wc_filter_passes_task(&watch->entry.filter, task))
		return;
	wc_task_set(&sleeper, task);
	wc_txn_enter(&txn, watch, change.object);
	if (!wc_txn_find(&txn, change.handle)) {
		wc_walk_from_sleeper(&txn.hit->walk, task);
		change.row = wc_watch_caller(watch, txn.hit);
		wc_txn_adopt(&txn, &change);
	}
	wc_txn_exit(&txn);
}

/* The hook sees every later change, so only the tasks that sleep already need a search. */
static void enumerate(struct wc_census *census)
{
	if (census->is_first)
		wc_sleepers_visit(adopt, census->watch);
}

static const struct wc_watch_hook hooks[] = {
	{ ":sched_switch", on_switch },
};

static void name_object(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE])
{
	check_trace_callback_type_sched_switch(on_switch);
	snprintf(name, WC_OBJECT_NAME_SIZE, "%.*s-%d", TASK_COMM_LEN, hold->task.comm,
		 hold->task.pid);
}

const struct wc_watch_type wc_blocked_watch = {
	.shape = WC_SHAPE_KEYED,
	.size = 32768,
	.options = WC_OPTS_TASK,
	.skip = wc_plumbing_waits,
	WC_WATCH_HOOKS(hooks),
	.enumerate = enumerate,
	.name_object = name_object,
};
