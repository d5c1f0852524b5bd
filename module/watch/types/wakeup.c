// SPDX-License-Identifier: GPL-2.0-only
/*
 * wakeup: who keeps the system awake.
 *
 * The tracepoints fire under the source's lock, and for timeouts too, so they begin
 * and end the holds. They identify a source only by its name, so the name's address
 * is the hold's object, and sources that share a constant name are counted together.
 * The function hooks record the calls that reach no tracepoint: waking a source that
 * is active already, and relaxing one that is not.
 */
#include <linux/device.h>
#include <linux/pm_wakeup.h>
#include <trace/events/power.h>

#include "../../base/peek.h"
#include "../holds.h"
#include "wakeup_sources.h"

#ifdef CONFIG_PM_SLEEP

/* If @hit is NULL, the caller is not looked up. */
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

/*
 * Has the hook on a device function already handled this call? Each of those calls
 * the matching function for a source, whose hook fires too unless it was inlined.
 */
static bool was_seen(struct wc_hit *hit)
{
	return wc_capture_called_by(hit, "pm_stay_awake") ||
	       wc_capture_called_by(hit, "pm_relax") ||
	       wc_capture_called_by(hit, "pm_wakeup_dev_event");
}

struct source {
	const struct wakeup_source *state;	/* the source, or a copy */
	const char *name;			/* a copy, if state->name is not safe to read */
};

static struct wc_change change_by_call(struct wc_tap *tap, struct wc_hit *hit, struct source source)
{
	struct wc_change change = change_of(tap, hit, source.state->name);

	change.name = source.name ?: change.name;
	return change;
}

static void repeat(struct wc_tap *tap, struct wc_hit *hit, struct source source, bool renews)
{
	struct wc_change change;

	if (was_seen(hit))
		return;
	change = change_by_call(tap, hit, source);
	wc_counted_repeat(wc_tap_watch(tap), hit, &change, renews);
}

/* Staying awake cancels a pending timeout, in which case the new caller takes over the hold. */
static __always_inline void stay_awake(struct wc_tap *tap, struct wc_hit *hit, struct source source)
{
	if (source.state->active)
		repeat(tap, hit, source, source.state->timer_expires);
}

static void event(struct wc_tap *tap, struct wc_hit *hit, struct source source)
{
	unsigned long expires = source.state->timer_expires;
	unsigned int ms = wc_hit_arg(hit, 1);

	if (source.state->active && ms)
		repeat(tap, hit, source,
		       !expires || time_after(jiffies + msecs_to_jiffies(ms), expires));
}

static __always_inline void relax(struct wc_tap *tap, struct wc_hit *hit, struct source source)
{
	struct wc_change change;
	struct wc_hold_txn txn;

	if (source.state->active || was_seen(hit))
		return;
	change = change_by_call(tap, hit, source);
	if (wc_txn_begin(&txn, wc_tap_watch(tap), hit, change.object)) {
		wc_txn_stray(&txn, &change);
		wc_txn_end(&txn);
	}
}

/*
 * The hook runs before the kernel takes dev->power.lock, so another CPU may be
 * freeing the device's source. The kernel detaches a source before freeing it, so a
 * copy is valid if the source is still attached after the copy was made.
 */
static void with_device(struct wc_tap *tap, struct wc_hit *hit,
			void (*call)(struct wc_tap *tap, struct wc_hit *hit, struct source source))
{
	const struct device *dev = (void *)wc_hit_arg(hit, 0);
	const struct wakeup_source *attached = dev ? READ_ONCE(dev->power.wakeup) : NULL;
	char name[WC_OBJECT_NAME_SIZE];
	struct wakeup_source copy;

	if (!attached || !wc_peek(copy, *attached))
		return;
	wc_peek_string(name, copy.name, sizeof(name));
	/* Pairs with the lock that device_wakeup_detach() drops before the source is freed. */
	smp_rmb();
	if (READ_ONCE(dev->power.wakeup) == attached)
		call(tap, hit, (struct source){ &copy, copy.name ? name : NULL });
}

/*
 * Defines on_CALL(), for a function that takes a source which its caller keeps
 * alive, and on_device_CALL(), for the one that takes a device.
 */
#define DEFINE_HOOKS(call)							\
static void on_##call(struct wc_tap *tap, struct wc_hit *hit)			\
{										\
	const struct wakeup_source *source = (void *)wc_hit_arg(hit, 0);	\
										\
	if (source)								\
		call(tap, hit, (struct source){ source });			\
}										\
										\
static void on_device_##call(struct wc_tap *tap, struct wc_hit *hit)		\
{										\
	with_device(tap, hit, call);						\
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
