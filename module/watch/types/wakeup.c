// SPDX-License-Identifier: GPL-2.0-only
/*
 * wakeup: who keeps the system awake.
 *
 * The tracepoints fire under the source's lock, and for timers too, so they
 * begin and end the holds. All they give is the name, whose address is thus the
 * object; sources that share a constant name are counted together. The functions
 * tell of the calls that reach no tracepoint.
 */
#include <linux/device.h>
#include <linux/pm_wakeup.h>
#include <trace/events/power.h>

#include "../holds.h"
#include "wakeup_sources.h"

#ifdef CONFIG_PM_SLEEP

/* Without @hit, it has no caller. */
static struct wc_change change_of(struct wc_tap *tap, struct wc_hit *hit, const char *name)
{
	return (struct wc_change){
		.object = (unsigned long)name,
		.name = name ?: "unnamed",
		.row = hit ? wc_watch_caller(wc_tap_watch(tap), hit) : NULL,
	};
}

static __always_inline void on_tracepoint(struct wc_tap *tap, struct wc_hit *hit, const char *name,
					  bool activates)
{
	struct wc_change change;

	if (!hit)
		return;
	change = change_of(tap, activates ? hit : NULL, name);
	if (activates)
		wc_counted_get(wc_tap_watch(tap), hit, &change);
	else
		wc_counted_put(wc_tap_watch(tap), hit, &change);
	wc_hit_exit(hit);
}

static void on_activate(void *tap, const char *name, unsigned int state)
{
	on_tracepoint(tap, wc_tap_enter(tap), name, true);
}

static void on_deactivate(void *tap, const char *name, unsigned int state)
{
	on_tracepoint(tap, wc_tap_enter(tap), name, false);
}

/* The functions for a device call those for a source, unless that was inlined. */
static bool was_seen(struct wc_hit *hit)
{
	return wc_capture_called_by(hit, "pm_stay_awake") || wc_capture_called_by(hit, "pm_relax") ||
	       wc_capture_called_by(hit, "pm_wakeup_dev_event");
}

static void repeat(struct wc_tap *tap, struct wc_hit *hit, const struct wakeup_source *source,
		   bool renews)
{
	struct wc_change change;

	if (was_seen(hit))
		return;
	change = change_of(tap, hit, source->name);
	wc_counted_repeat(wc_tap_watch(tap), hit, &change, renews);
}

/* This cancels a timer, and then the hold is the new caller's. */
static void stay_awake(struct wc_tap *tap, struct wc_hit *hit, const struct wakeup_source *source)
{
	if (source && source->active)
		repeat(tap, hit, source, source->timer_expires);
}

static void event(struct wc_tap *tap, struct wc_hit *hit, const struct wakeup_source *source)
{
	unsigned int ms = wc_hit_arg(hit, 1);

	if (source && source->active && ms)
		repeat(tap, hit, source, !source->timer_expires ||
		       time_after(jiffies + msecs_to_jiffies(ms), source->timer_expires));
}

static void relax(struct wc_tap *tap, struct wc_hit *hit, const struct wakeup_source *source)
{
	struct wc_change change;
	struct wc_hold_txn txn;

	if (!source || source->active || was_seen(hit))
		return;
	change = change_of(tap, hit, source->name);
	if (wc_txn_begin(&txn, wc_tap_watch(tap), hit, change.object)) {
		wc_txn_stray(&txn, &change);
		wc_txn_end(&txn);
	}
}

/* The first argument is the source, or its device. */
#define DEFINE_HOOKS(call)							\
static void on_##call(struct wc_tap *tap, struct wc_hit *hit)			\
{										\
	call(tap, hit, (void *)wc_hit_arg(hit, 0));				\
}										\
										\
static void on_device_##call(struct wc_tap *tap, struct wc_hit *hit)		\
{										\
	const struct device *dev = (void *)wc_hit_arg(hit, 0);			\
										\
	call(tap, hit, dev ? READ_ONCE(dev->power.wakeup) : NULL);		\
}

DEFINE_HOOKS(stay_awake)
DEFINE_HOOKS(event)
DEFINE_HOOKS(relax)

static const struct wc_watch_hook hooks[] = {
	{ ":wakeup_source_deactivate", on_deactivate },
	{ WC_FUNCTION(__pm_relax), .hit = on_relax, .optional = true },
	{ WC_FUNCTION(pm_relax), .hit = on_device_relax, .optional = true },
	{ WC_FUNCTION(__pm_stay_awake), .hit = on_stay_awake, .optional = true },
	{ WC_FUNCTION(pm_stay_awake), .hit = on_device_stay_awake, .optional = true },
	{ WC_FUNCTION(pm_wakeup_ws_event), .hit = on_event, .optional = true },
	{ WC_FUNCTION(pm_wakeup_dev_event), .hit = on_device_event, .optional = true },
	{ ":wakeup_source_activate", on_activate },
};

static void attached(struct wc_watch *watch)
{
	check_trace_callback_type_wakeup_source_activate(on_activate);
	check_trace_callback_type_wakeup_source_deactivate(on_deactivate);
	wc_wakeup_sources_adopt(watch);
}

#endif

const struct wc_watch_type wc_wakeup_watch = {
#ifdef CONFIG_PM_SLEEP
	.shape = WC_SHAPE_COUNTED,
	.size = 2048,
	.skip = WC_NAMES("wakeup_source_activate", "wakeup_source_deactivate",
			 "wakeup_source_report_event", "trace_wakeup_source_*",
			 "__pm_stay_awake", "pm_stay_awake", "__pm_relax", "pm_relax",
			 "pm_wakeup_ws_event", "pm_wakeup_dev_event", "__pm_wakeup_event",
			 "pm_wakeup_event", "pm_wakeup_hard_event"),
	WC_WATCH_HOOKS(hooks),
	.attached = attached,
#else
	.missing = "CONFIG_PM_SLEEP",
#endif
};
