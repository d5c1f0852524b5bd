// SPDX-License-Identifier: GPL-2.0-only
/* Picks the cheapest safe hook for each tap. */
#include "../base/mutex.h"
#include "../compat/cfi.h"
#include "attach.h"
#include "function.h"
#include "kprobe_switch.h"
#include "perf.h"
#include "tracepoint.h"

/* Guarded by wc_mutex. */
static LIST_HEAD(taps);
static bool unsettled;		/* something was detached since the last wc_taps_settle() */

static const struct wc_hook *choose_for_function(const struct wc_tap *tap, struct wc_refusal *why)
{
	if (tap->returned && !__is_defined(WC_KRETPROBE))
		return wc_refuse(why, NULL, "the result of %s needs CONFIG_KRETPROBES",
				 tap->target);
	if (__is_defined(WC_FTRACE) || __is_defined(WC_KPROBE))
		return &wc_function_hook;
	return wc_refuse(why, NULL, "a function needs CONFIG_DYNAMIC_FTRACE or CONFIG_KPROBES");
}

static const struct wc_hook *choose(const struct wc_tap *tap, struct wc_refusal *why)
{
	if (wc_tap_is_function(tap))
		return choose_for_function(tap, why);
	/* Under CFI, calling a probe whose prototype differs from the tracepoint's is a panic. */
	if (tap->typed || (!tap->reads_data && !WC_CFI_CHECKS_PROBES))
		return &wc_tracepoint_hook;
	if (__is_defined(WC_PERF))
		return &wc_perf_hook;
	return wc_refuse(why, NULL, "%s needs CONFIG_PERF_EVENTS",
			 WC_CFI_CHECKS_PROBES ? "under CFI, a tracepoint" : "a tracepoint's field");
}

/*
 * Call this whenever @tap may have gained kprobes, to start counting its gaps. If
 * kprobes are disabled already, that counts as the tap's first gap.
 */
static void check_kprobe_switch(struct wc_tap *tap)
{
	unsigned int flips = wc_kprobe_switch_flips();
	struct wc_tap_status status = {};

	tap->hook->status(tap, &status);
	if (!(status.hooks & (WC_HOOK_KPROBE | WC_HOOK_KRETPROBE)))
		return;
	wc_kprobe_switch_update();
	if (!tap->had_kprobes)
		tap->flips_before = flips;
	tap->had_kprobes = true;
	if (tap->flips_before == flips && wc_kprobe_switch_is_off())
		tap->flips_before--;
}

void wc_tap_restart(struct wc_tap *tap)
{
	lockdep_assert_held(&wc_mutex);
	tap->had_kprobes = false;
	if (!tap->hook)
		return;
	if (tap->hook->restart)
		tap->hook->restart(tap);
	check_kprobe_switch(tap);
}

int wc_tap_attach(struct wc_tap *tap, struct wc_refusal *why)
{
	const struct wc_hook *hook = choose(tap, why);
	int err;

	lockdep_assert_held(&wc_mutex);
	if (strstr(tap->target, ":android_rvh_"))
		return wc_refuse(why, -EPERM, "a restricted vendor hook can never be let go of");
	if (!hook)
		return -EOPNOTSUPP;
	INIT_LIST_HEAD(&tap->links);
	tap->hook = hook;
	list_add_tail(&tap->node, &taps);
	err = hook->attach(tap, why);
	if (err) {
		wc_tap_detach(tap);
		wc_taps_settle();
		tap->parts = NULL;
		return err;
	}
	wc_tap_restart(tap);
	return 0;
}

void wc_tap_detach(struct wc_tap *tap)
{
	lockdep_assert_held(&wc_mutex);
	if (!tap->hook)
		return;
	tap->hook->detach(tap);
	tap->hook = NULL;
	list_del(&tap->node);
	unsettled = true;
}

void wc_taps_settle(void)
{
	lockdep_assert_held(&wc_mutex);
	if (!unsettled)
		return;
	unsettled = false;
	wc_function_flush();
	wc_kprobe_switch_update();
	wc_tracepoint_flush();
	wc_guard_synchronize();
	wc_function_reclaim();
}

void wc_tap_collect(struct wc_tap *tap)
{
	lockdep_assert_held(&wc_mutex);
	if (tap->hook && tap->hook->collect)
		tap->hook->collect(tap);
}

void wc_tap_status(const struct wc_tap *tap, struct wc_tap_status *status)
{
	lockdep_assert_held(&wc_mutex);
	if (tap->hook)
		tap->hook->status(tap, status);
	if (tap->had_kprobes)
		status->gaps = max(status->gaps, wc_kprobe_switch_flips() - tap->flips_before);
}

void wc_tap_visit_calls(struct wc_tap *tap, wc_call_visitor visit)
{
	lockdep_assert_held(&wc_mutex);
	if (tap->hook && tap->returned)
		wc_function_visit_calls(tap, visit);
}

unsigned int wc_taps_pins(const struct module *mod)
{
	struct wc_tap_status status;
	unsigned int count = 0;
	struct wc_tap *tap;

	list_for_each_entry(tap, &taps, node) {
		status = (struct wc_tap_status){};
		wc_tap_status(tap, &status);
		count += status.pins == mod ? status.nr_pins : 0;
	}
	return count;
}

unsigned int wc_taps_hooks(void)
{
	return (__is_defined(WC_FTRACE) ? WC_HOOK_FTRACE : 0) |
	       (__is_defined(WC_KPROBE) ? WC_HOOK_KPROBE : 0) |
	       (__is_defined(WC_KRETPROBE) ? WC_HOOK_KRETPROBE : 0) |
	       (__is_defined(WC_PERF) ? WC_HOOK_PERF : 0) |
	       (WC_CFI_CHECKS_PROBES ? 0 : WC_HOOK_TRACEPOINT);
}

void wc_taps_module_changed(const struct wc_module *module, bool coming)
{
	struct wc_tap *tap;

	lockdep_assert_held(&wc_mutex);
	list_for_each_entry(tap, &taps, node) {
		if (coming && tap->hook->coming)
			unsettled |= tap->hook->coming(tap, module);
		else if (!coming && tap->hook->going)
			unsettled |= tap->hook->going(tap, module);
		if (coming)
			check_kprobe_switch(tap);
	}
	wc_taps_settle();
}
