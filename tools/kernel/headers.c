// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Most machines have no debug info, and BTF says nothing of inlining, so the calls that people
 * ask for most are listed here. A name belongs only if no supported kernel has it as an ordinary
 * function. tests/cli/slow/inlining.bats checks that against the kernels' headers.
 */
#include "kernel/headers.h"
#include "util/span.h"

static const struct {
	const char *names, *targets;
} calls[] = {
	{ "kmalloc,kzalloc,kcalloc,kmalloc_array",		"kmem:kmalloc" },
	{ "alloc_page",						"kmem:mm_page_alloc" },
	{ "schedule_work,queue_work",				"queue_work_on" },
	{ "schedule_delayed_work,queue_delayed_work",		"queue_delayed_work_on" },
	{ "mod_delayed_work",					"mod_delayed_work_on" },
	{ "hrtimer_start",					"hrtimer_start_range_ns" },
	{ "wake_up,wake_up_all,wake_up_interruptible",		"__wake_up" },
	{ "spin_lock",						"rt_spin_lock,_raw_spin_lock" },
	{ "spin_lock_bh",					"rt_spin_lock,_raw_spin_lock_bh" },
	{ "spin_lock_irq",					"rt_spin_lock,_raw_spin_lock_irq" },
	{ "spin_lock_irqsave",					"rt_spin_lock,_raw_spin_lock_irqsave" },
	{ "pm_runtime_get,pm_runtime_get_sync,pm_runtime_resume_and_get", "__pm_runtime_resume" },
	{ "pm_runtime_put,pm_runtime_put_sync",			"__pm_runtime_idle" },
	{ "pm_runtime_put_autosuspend",				"__pm_runtime_suspend" },
	{ "clk_prepare_enable",					"clk_enable" },
	{ "clk_disable_unprepare",				"clk_disable" },
	{ "request_irq",					"request_threaded_irq" },
};

const char *header_call_targets(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(calls); i++)
		if (span_lists(span_of(calls[i].names), name))
			return calls[i].targets;
	return NULL;
}
