// SPDX-License-Identifier: GPL-2.0-only
/*
 * runtime-pm: who holds a device's usage count. Inline helpers such as
 * pm_runtime_get_noresume() change the count where no hook can see it, so puts are
 * never paired with gets. Readers see each caller's balance beside the real count.
 */
#include <linux/pm_runtime.h>

#include "../../base/peek.h"
#include "../holds.h"

#ifdef CONFIG_PM

static struct wc_change change_of(const struct device *dev, struct wc_row *row, int step)
{
	return (struct wc_change){
		.object = (unsigned long)dev,
		.value = max(atomic_read(&dev->power.usage_count) + step, 0),
		.name = dev_name(dev) ?: "unnamed",
		.flags = WC_HOLD_UNPAIRED,
		.row = row,
	};
}

/* The kernel is about to add @step to the count of the device in the first argument. */
static void apply(struct wc_tap *tap, struct wc_hit *hit, int step)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_row *row = step > 0 ? wc_watch_caller(watch, hit) : NULL;
	struct wc_change change = change_of((void *)wc_hit_arg(hit, 0), row, step);

	if (step > 0)
		wc_counted_get(watch, hit, &change);
	else
		wc_counted_put(watch, hit, &change);
}

/* The count goes up even if the device fails to resume. */
static void on_resume(struct wc_tap *tap, struct wc_hit *hit)
{
	if (wc_hit_arg(hit, 1) & RPM_GET_PUT)
		apply(tap, hit, 1);
}

static void on_idle_or_suspend(struct wc_tap *tap, struct wc_hit *hit)
{
	if (wc_hit_arg(hit, 1) & RPM_GET_PUT)
		apply(tap, hit, -1);
}

static void on_forbid(struct wc_tap *tap, struct wc_hit *hit)
{
	if (((struct device *)wc_hit_arg(hit, 0))->power.runtime_auto)
		apply(tap, hit, 1);
}

static void on_allow(struct wc_tap *tap, struct wc_hit *hit)
{
	if (!((struct device *)wc_hit_arg(hit, 0))->power.runtime_auto)
		apply(tap, hit, -1);
}

static void after_get_if(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			 unsigned long result)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_change change;

	if ((int)result <= 0)
		return;
	change = change_of((void *)call->args[0], wc_watch_recall(watch, hit, call->row), 0);
	wc_counted_get(watch, hit, &change);
}

static const struct wc_watch_hook hooks[] = {
	{ WC_FUNCTION(__pm_runtime_idle), .hit = on_idle_or_suspend },
	{ WC_FUNCTION(__pm_runtime_suspend), .hit = on_idle_or_suspend },
	{ WC_FUNCTION(pm_runtime_allow), .hit = on_allow },
	{ WC_FUNCTION(pm_runtime_forbid), .hit = on_forbid },
	{ WC_FUNCTION(pm_runtime_get_if_active), .called = wc_watch_note_call,
	  .returned = after_get_if, .optional = true },
	{ WC_FUNCTION(pm_runtime_get_if_in_use), .called = wc_watch_note_call,
	  .returned = after_get_if, .optional = true },
	{ WC_FUNCTION(__pm_runtime_resume), .hit = on_resume },
};

static bool kernel_value(const struct wc_hold *hold, s64 *value)
{
	const struct device *dev = (void *)(unsigned long)hold->object;
	int count;

	if (!wc_peek(count, dev->power.usage_count.counter))
		return false;
	*value = count;
	return true;
}

/* A reference would delay the device's release, so check that it still has the same name. */
static bool is_alive(const struct wc_hold *hold)
{
	const struct device *dev = (void *)(unsigned long)hold->object;
	size_t len = strlen(hold->name);
	char name[WC_OBJECT_NAME_SIZE];
	const char *text;
	s64 count;

	if (!kernel_value(hold, &count) || count <= 0 || !wc_peek(text, dev->init_name) ||
	    (!text && !wc_peek(text, dev->kobj.name)))
		return false;
	return wc_peek_bytes(name, text, len) && !memcmp(name, hold->name, len);
}

#endif

const struct wc_watch_type wc_runtime_pm_watch = {
#ifdef CONFIG_PM
	.shape = WC_SHAPE_COUNTED,
	.size = 4096,
	.skip = WC_NAMES("__pm_runtime_*", "pm_runtime_get*", "pm_runtime_put*",
			 "pm_runtime_resume_and_get", "pm_runtime_forbid", "pm_runtime_allow"),
	WC_WATCH_HOOKS(hooks),
	.is_alive = is_alive,
	.kernel_value = kernel_value,
#else
	.missing = "CONFIG_PM",
#endif
};
