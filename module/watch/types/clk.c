// SPDX-License-Identifier: GPL-2.0-only
/* clk: who enabled a clock and did not disable it. The handle is the consumer's struct clk. */
#include <linux/clk-provider.h>
#include <linux/clk.h>

#include "../holds.h"

#if defined(CONFIG_COMMON_CLK) && defined(WC_KRETPROBE)

static struct wc_change change_of(struct clk *clk, struct wc_row *row)
{
	return (struct wc_change){
		.object = (unsigned long)__clk_get_hw(clk),
		.handle = (unsigned long)clk,
		.name = __clk_get_name(clk),
		.row = row,
	};
}

static void after_enable(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *call,
			 unsigned long result)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	struct clk *clk = (void *)call->args[0];
	struct wc_change change;

	if ((int)result || !clk)
		return;
	change = change_of(clk, wc_watch_recall(watch, hit, call->row));
	wc_counted_get(watch, hit, &change);
}

static void on_disable(struct wc_tap *tap, struct wc_hit *hit)
{
	struct clk *clk = (void *)wc_hit_arg(hit, 0);
	struct wc_change change;

	if (IS_ERR_OR_NULL(clk))
		return;
	change = change_of(clk, NULL);
	wc_counted_put(wc_tap_watch(tap), hit, &change);
}

static const struct wc_watch_hook hooks[] = {
	{ WC_FUNCTION(clk_disable), .hit = on_disable },
	{ WC_FUNCTION(clk_enable), .called = wc_watch_note_call, .returned = after_enable },
};

#endif

const struct wc_watch_type wc_clk_watch = {
#if !defined(CONFIG_COMMON_CLK)
	.missing = "CONFIG_COMMON_CLK",
#elif !defined(WC_KRETPROBE)
	.missing = WC_MISSING_KRETPROBES,
#else
	.shape = WC_SHAPE_COUNTED,
	.size = 4096,
	.skip = WC_NAMES("clk_enable", "clk_disable", "clk_prepare_enable",
			 "clk_disable_unprepare", "clk_bulk_*", "__devm_clk_get", "devm_clk_*"),
	WC_WATCH_HOOKS(hooks),
#endif
};
