// SPDX-License-Identifier: GPL-2.0-only
/* blocked: where tasks sleep, from being switched out until they are switched back in. */
#include "../../compat/sched.h"
#include "../holds.h"

static void on_switch(void *tap, WC_SWITCH_PARAMS)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_hit *hit = wc_tap_enter(tap);
	struct wc_change change = { .object = (unsigned long)next, .value = 1 };

	if (unlikely(!hit))
		return;
	if (!is_idle_task(next))
		wc_holds_release(watch, hit, &change, WC_RELEASE_IF_HELD);
	if (!preempt && WC_SWITCH_STATE != TASK_RUNNING && WC_SWITCH_STATE != TASK_DEAD &&
	    wc_watch_admits(watch, hit)) {
		change.object = (unsigned long)prev;
		change.row = wc_watch_caller(watch, hit);
		wc_holds_acquire(watch, hit, &change);
	}
	wc_hit_exit(hit);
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
	/* The scheduler, and the waits and locks that are built on it. */
	.skip = WC_NAMES("trace_sched_switch", "__schedule", "__schedule_loop", "schedule",
			 "schedule_timeout*", "schedule_hrtimeout*", "schedule_preempt_disabled",
			 "schedule_rtlock", "io_schedule*", "rt_mutex_schedule", "msleep*",
			 "usleep_range*", "wait_for_common*", "__wait_for_common",
			 "do_wait_for_common", "wait_for_completion*", "mutex_lock*",
			 "__mutex_lock*", "rt_mutex_slowlock*", "__rt_mutex_slowlock*",
			 "rtlock_slowlock*", "rt_spin_lock", "down", "down_*", "__down*",
			 "rwsem_down_*", "rwbase_*_lock", "__rwbase_*_lock"),
	WC_WATCH_HOOKS(hooks),
	.name_object = name_object,
};
