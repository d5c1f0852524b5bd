// SPDX-License-Identifier: GPL-2.0-only
/* freq-qos: who caps or boosts each cpufreq policy or devfreq device. */
#include <linux/device.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "../../base/peek.h"
#include "policies.h"
#include "qos.h"

enum action { ADD, UPDATE, REMOVE };

struct request {
	const struct freq_constraints *constraints;
	const struct freq_qos_request *request;
	enum freq_qos_req_type type;
};

/* The device that @request is on, if it is embedded in a dev_pm_qos_request; or NULL. */
static const struct device *device_of(const struct request *request)
{
	const struct dev_pm_qos_request *outer;
	const struct dev_pm_qos *qos;
	const struct device *dev;

	outer = container_of(request->request, struct dev_pm_qos_request, data.freq);
	if (!wc_peek(dev, outer->dev) || !wc_peek(qos, dev->power.qos))
		return NULL;
	return &qos->freq == request->constraints ? dev : NULL;
}

static void describe(struct wc_change *change, const struct request *request, s32 value,
		     const char *owner, char name[WC_OBJECT_NAME_SIZE])
{
	size_t len = strnlen(owner, WC_OBJECT_NAME_SIZE - sizeof("/max"));
	bool is_min = request->type == FREQ_QOS_MIN;
	const struct freq_constraints *constraints = request->constraints;

	wc_qos_describe(change, is_min ? &constraints->min_freq : &constraints->max_freq,
			request->request ? &request->request->pnode : NULL, value);
	memcpy(name, owner, len);
	memcpy(name + len, is_min ? "/min" : "/max", sizeof("/max"));
	change->name = name;
}

static void apply(struct wc_tap *tap, struct wc_hit *hit, enum action action,
		  const struct request *request, s32 value)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	const struct device *dev = NULL;
	char name[WC_OBJECT_NAME_SIZE];
	struct wc_change change = {};
	const char *owner;
	int cid;

	if (request->type != FREQ_QOS_MIN && request->type != FREQ_QOS_MAX)
		return;
	cid = wc_policies_rank(request->constraints, &owner);
	if (cid < 0)
		dev = device_of(request);
	if (cid < 0 && !dev && action != REMOVE) {
		wc_policies_discover(request->constraints);
		cid = wc_policies_rank(request->constraints, &owner);
	}
	if (cid < 0)
		owner = dev ? dev_name(dev) ?: "unnamed" : "unknown";
	describe(&change, request, value, owner, name);
	change.flags |= cid < 0 ? 0 : WC_HOLD_ON_POLICY;

	if (action == REMOVE) {
		wc_holds_release(watch, hit, &change, WC_RELEASE_BY_CALLER);
		return;
	}
	change.row = wc_watch_caller(watch, hit);
	wc_emit_freq(hit, tap->stats, cid,
		     request->type == FREQ_QOS_MIN ? WC_FREQ_MIN : WC_FREQ_MAX, value);
	if (action == ADD)
		wc_holds_acquire(watch, hit, &change);
	else
		wc_holds_update(watch, hit, &change);
}

/* An entry hook also sees calls that will fail, so this and on_add() repeat the kernel's checks. */
static void apply_to_active(struct wc_tap *tap, struct wc_hit *hit, enum action action,
			    const struct freq_qos_request *req, s32 value)
{
	if (req && wc_qos_is_valid(value) && !IS_ERR_OR_NULL(req->qos))
		apply(tap, hit, action, &(struct request){ req->qos, req, req->type }, value);
}

static void on_add(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct request request = {
		.constraints = (void *)wc_hit_arg(hit, 0),
		.request = (void *)wc_hit_arg(hit, 1),
		.type = (int)wc_hit_arg(hit, 2),
	};
	s32 value = wc_hit_arg(hit, 3);

	if (!IS_ERR_OR_NULL(request.constraints) && request.request && wc_qos_is_valid(value) &&
	    IS_ERR_OR_NULL(request.request->qos))
		apply(tap, hit, ADD, &request, value);
}

static void on_update(struct wc_tap *tap, struct wc_hit *hit)
{
	apply_to_active(tap, hit, UPDATE, (void *)wc_hit_arg(hit, 0), wc_hit_arg(hit, 1));
}

static void on_remove(struct wc_tap *tap, struct wc_hit *hit)
{
	apply_to_active(tap, hit, REMOVE, (void *)wc_hit_arg(hit, 0), PM_QOS_DEFAULT_VALUE);
}

/*
 * dev_pm_qos adds its requests with freq_qos_add_request(), but updates and removes
 * them without the other freq_qos_*_request() functions, so it needs its own hooks.
 */
static const struct freq_qos_request *device_request(const struct wc_hit *hit)
{
	const struct dev_pm_qos_request *req = (void *)wc_hit_arg(hit, 0);

	if (!req || !req->dev || IS_ERR_OR_NULL(req->dev->power.qos) ||
	    (req->type != DEV_PM_QOS_MIN_FREQUENCY && req->type != DEV_PM_QOS_MAX_FREQUENCY))
		return NULL;
	return &req->data.freq;
}

static void on_device_update(struct wc_tap *tap, struct wc_hit *hit)
{
	apply_to_active(tap, hit, UPDATE, device_request(hit), wc_hit_arg(hit, 1));
}

static void on_device_remove(struct wc_tap *tap, struct wc_hit *hit)
{
	apply_to_active(tap, hit, REMOVE, device_request(hit), PM_QOS_DEFAULT_VALUE);
}

static __always_inline void from_vendor(struct wc_tap *tap, struct wc_hit *hit, enum action action,
					const struct freq_qos_request *req, s32 value)
{
	if (!hit)
		return;
	apply_to_active(tap, hit, action, req, value);
	wc_hit_exit(hit);
}

/*
 * Android's vendor hooks, which still fire where LTO has inlined the functions.
 * The hook for an add fires after the request has been added, and gives the result.
 */
static void on_vendor_add(void *tap, struct freq_constraints *qos, struct freq_qos_request *req,
			  enum freq_qos_req_type type, int value, int ret)
{
	if (ret >= 0)
		from_vendor(tap, wc_tap_enter(tap), ADD, req, value);
}

static void on_vendor_update(void *tap, struct freq_qos_request *req, int value)
{
	from_vendor(tap, wc_tap_enter(tap), UPDATE, req, value);
}

static void on_vendor_remove(void *tap, struct freq_qos_request *req)
{
	from_vendor(tap, wc_tap_enter(tap), REMOVE, req, PM_QOS_DEFAULT_VALUE);
}

static const struct wc_watch_hook hooks[] = {
	{ ":android_vh_freq_qos_remove_request", on_vendor_remove,
	  WC_FUNCTION(freq_qos_remove_request), .hit = on_remove },
	{ WC_FUNCTION(dev_pm_qos_remove_request), .hit = on_device_remove, .optional = true },
	{ WC_FUNCTION(dev_pm_qos_update_request), .hit = on_device_update, .optional = true },
	{ ":android_vh_freq_qos_update_request", on_vendor_update,
	  WC_FUNCTION(freq_qos_update_request), .hit = on_update },
	{ ":android_vh_freq_qos_add_request", on_vendor_add,
	  WC_FUNCTION(freq_qos_add_request), .hit = on_add },
};

static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	wc_policies_init();
	return 0;
}

static void attached(struct wc_watch *watch)
{
	char name[WC_OBJECT_NAME_SIZE];
	struct wc_change change = {};
	struct request request = {};
	const char *owner;
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		request.constraints = wc_policies_of(cpu);
		if (!request.constraints || wc_policies_rank(request.constraints, &owner) < 0)
			continue;
		for (request.type = FREQ_QOS_MIN; request.type <= FREQ_QOS_MAX; request.type++) {
			describe(&change, &request, 0, owner, name);
			change.flags |= WC_HOLD_ON_POLICY;
			wc_qos_adopt(watch, &change);
		}
	}
}

static void cleanup(struct wc_watch *watch)
{
	wc_policies_cleanup();
}

static const struct freq_constraints *constraints_of(const struct wc_hold *hold)
{
	const struct pm_qos_constraints *limit = (void *)(unsigned long)hold->object;

	if (hold->flags & WC_HOLD_RAISES)
		return container_of(limit, struct freq_constraints, min_freq);
	return container_of(limit, struct freq_constraints, max_freq);
}

static bool is_alive(const struct wc_hold *hold)
{
	const char *owner;

	return wc_qos_is_alive(hold) && (!(hold->flags & WC_HOLD_ON_POLICY) ||
					 wc_policies_rank(constraints_of(hold), &owner) >= 0);
}

static void show_object(struct seq_file *file, const struct wc_hold *hold)
{
	cpumask_var_t cpus;
	unsigned int cpu;

	if (!(hold->flags & WC_HOLD_ON_POLICY) || !zalloc_cpumask_var(&cpus, GFP_KERNEL))
		return;
	for_each_possible_cpu(cpu)
		if (wc_policies_of(cpu) == constraints_of(hold))
			__cpumask_set_cpu(cpu, cpus);
	seq_printf(file, " cpus=%*pbl", cpumask_pr_args(cpus));
	free_cpumask_var(cpus);
}

const struct wc_watch_type wc_freq_watch = {
	.shape = WC_SHAPE_LIMIT,
	.size = 2048,
	.skip = WC_NAMES("freq_qos_add_request", "freq_qos_update_request",
			 "freq_qos_remove_request", "dev_pm_qos_*_request",
			 "__dev_pm_qos_*_request", "trace_android_vh_freq_qos_*"),
	WC_WATCH_HOOKS(hooks),
	.prepare = prepare,
	.attached = attached,
	.cleanup = cleanup,
	.catch_up = wc_qos_catch_up,
	.is_alive = is_alive,
	.kernel_value = wc_qos_kernel_value,
	.show_object = show_object,
};
