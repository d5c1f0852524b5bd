// SPDX-License-Identifier: GPL-2.0-only
/* regulator: who enabled a regulator and did not disable it. Both calls can fail. */
#include <linux/regulator/machine.h>

#include "../holds.h"
#include "regulator_dev.h"

#if defined(CONFIG_REGULATOR) && defined(WC_KRETPROBE)

static const char *name_of(const struct regulator_dev *rdev)
{
	if (rdev->constraints && rdev->constraints->name)
		return rdev->constraints->name;
	return rdev->desc->name ?: "unnamed";
}

static void apply(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call, int step)
{
	const struct regulator_dev *rdev = wc_compat_regulator_dev((void *)call->args[0]);
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_change change = {
		.object = rdev ? (unsigned long)rdev : call->args[0],
		.handle = call->args[0],
		.name = rdev ? name_of(rdev) : "unknown",
		.row = wc_watch_recall(watch, hit, call->row),
	};

	if (step > 0)
		wc_counted_get(watch, hit, &change);
	else
		wc_counted_put(watch, hit, &change);
}

static void after_enable(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			 unsigned long result)
{
	if (!(int)result)
		apply(tap, hit, call, 1);
}

static void after_disable(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			  unsigned long result)
{
	if (!(int)result)
		apply(tap, hit, call, -1);
}

/*
 * With no delay, regulator_disable_deferred() calls regulator_disable(), which may
 * be inlined. Ignore that inner call, so that the disable is counted exactly once.
 */
static bool on_disable(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call)
{
	return !wc_capture_called_by(hit, "regulator_disable_deferred") &&
	       wc_watch_note_call(tap, hit, call);
}

static const struct wc_watch_hook hooks[] = {
	{ WC_FUNCTION(regulator_disable), .called = on_disable, .returned = after_disable },
	{ WC_UNLISTED_FUNCTION(regulator_disable_deferred), .called = wc_watch_note_call,
	  .returned = after_disable },
	{ WC_FUNCTION(regulator_enable), .called = wc_watch_note_call, .returned = after_enable },
};

#endif

const struct wc_watch_type wc_regulator_watch = {
#if !defined(CONFIG_REGULATOR)
	.missing = "CONFIG_REGULATOR",
#elif !defined(WC_KRETPROBE)
	.missing = WC_MISSING_KRETPROBES,
#else
	.shape = WC_SHAPE_COUNTED,
	.size = 2048,
	.skip = WC_NAMES("regulator_enable", "regulator_disable", "regulator_disable_deferred",
			 "regulator_bulk_enable", "regulator_bulk_disable", "devm_regulator_*",
			 "_devm_regulator_*"),
	WC_WATCH_HOOKS(hooks),
#endif
};
