// SPDX-License-Identifier: GPL-2.0-only
/*
 * The boot clock for android12-5.10, whose symbol list lacks ktime_get_boot_fast_ns().
 * The other ways to read that clock can deadlock in a hit. So hits read the monotonic
 * clock and add the time spent in suspend, which is measured after each resume.
 */
#include <trace/events/power.h>

#include "clock.h"
#include "tracepoints.h"

u64 wc_time_asleep __read_mostly;

static struct tracepoint *suspend_resume;

/*
 * Read the boot clock first: an interrupt between the two reads can then only make the
 * difference too small, and a difference that has shrunk is ignored.
 */
static void measure(void)
{
	s64 asleep = ktime_get_boottime_ns();

	asleep -= ktime_get_ns();
	if (asleep > (s64)wc_time_asleep)
		WRITE_ONCE(wc_time_asleep, asleep);
}

/*
 * The kernel accounts the time spent in suspend at the end of s2idle, at the end of a
 * deeper sleep, or at the latest once the RTC has resumed. Measure only after those
 * steps: during some of the others, timekeeping is suspended.
 */
static void on_step(void *unused, const char *step, int value, bool begins)
{
	if (!begins && (!strcmp(step, "timekeeping_freeze") || !strcmp(step, "syscore_resume") ||
			!strcmp(step, "dpm_resume")))
		measure();
}

int wc_clock_init(void)
{
	check_trace_callback_type_suspend_resume(on_step);
	suspend_resume = wc_kernel_tracepoint("suspend_resume");
	if (!suspend_resume)
		return -ENOENT;
	measure();
	return tracepoint_probe_register(suspend_resume, on_step, NULL);
}

void wc_clock_cleanup(void)
{
	tracepoint_probe_unregister(suspend_resume, on_step, NULL);
	tracepoint_synchronize_unregister();
}
