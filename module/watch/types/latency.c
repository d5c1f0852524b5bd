// SPDX-License-Identifier: GPL-2.0-only
/* cpu-latency: who keeps CPUs out of deep idle. */
#include "qos.h"

/* watch->state is the kernel's single pm_qos_constraints for CPU latency. */
static bool describe(struct wc_change *change, struct wc_tap *tap, struct wc_hit *hit, s32 value,
		     bool must_be_active)
{
	const struct pm_qos_constraints *limit = wc_tap_watch(tap)->state;
	const struct pm_qos_request *req = (void *)wc_hit_arg(hit, 0);

	if (!req || !wc_qos_is_valid(value) || (req->qos == limit) != must_be_active)
		return false;
	*change = (struct wc_change){};
	wc_qos_describe(change, limit, &req->node, value);
	return true;
}

static void on_add(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_change change;

	if (!describe(&change, tap, hit, wc_hit_arg(hit, 1), false))
		return;
	change.row = wc_watch_caller(wc_tap_watch(tap), hit);
	wc_holds_acquire(wc_tap_watch(tap), hit, &change);
}

static void on_update(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_change change;

	if (!describe(&change, tap, hit, wc_hit_arg(hit, 1), true))
		return;
	change.row = wc_watch_caller(wc_tap_watch(tap), hit);
	wc_holds_update(wc_tap_watch(tap), hit, &change);
}

static void on_remove(struct wc_tap *tap, struct wc_hit *hit)
{
	struct wc_change change;

	if (describe(&change, tap, hit, PM_QOS_DEFAULT_VALUE, true))
		wc_holds_release(wc_tap_watch(tap), hit, &change, WC_RELEASE_BY_CALLER);
}

static const struct wc_watch_hook hooks[] = {
	{ WC_FUNCTION(cpu_latency_qos_remove_request), .hit = on_remove },
	{ WC_FUNCTION(cpu_latency_qos_update_request), .hit = on_update },
	{ WC_FUNCTION(cpu_latency_qos_add_request), .hit = on_add },
};

/* The kernel's constraints are static, so add a no-op request to learn their address. */
static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	struct pm_qos_request request = {};

	cpu_latency_qos_add_request(&request, PM_QOS_DEFAULT_VALUE);
	watch->state = request.qos;
	cpu_latency_qos_remove_request(&request);
	return watch->state ? 0 : wc_refuse(why, -EOPNOTSUPP, "the kernel took no latency request");
}

static void attached(struct wc_watch *watch)
{
	struct wc_change change = {};

	wc_qos_describe(&change, watch->state, NULL, 0);
	wc_qos_adopt(watch, &change);
}

static void name_object(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE])
{
	strscpy(name, "cpu_dma_latency", WC_OBJECT_NAME_SIZE);
}

const struct wc_watch_type wc_latency_watch = {
	.missing = IS_ENABLED(CONFIG_CPU_IDLE) ? NULL : "CONFIG_CPU_IDLE",
	.shape = WC_SHAPE_LIMIT,
	.size = 2048,
	WC_WATCH_HOOKS(hooks),
	.prepare = prepare,
	.attached = attached,
	.catch_up = wc_qos_catch_up,
	.name_object = name_object,
	.is_alive = wc_qos_is_alive,
	.kernel_value = wc_qos_kernel_value,
};
