// SPDX-License-Identifier: GPL-2.0-only
/* freq-qos: who caps or boosts each cpufreq policy or devfreq device. */
#include <linux/device.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "../../base/peek.h"
#include "freq_limits.h"
#include "policies.h"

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

static void label_object(u64 object, const void *subject, struct wc_label *label)
{
	const struct request *request = subject;
	int cpu = wc_policies_find(request->constraints);

	wc_freq_label(cpu, device_of(request), request->type == FREQ_QOS_MIN, label);
}

static __always_inline void set(struct wc_tap *tap, struct wc_hit *hit, enum action action,
				const struct request *request, s32 value)
{
	const struct cpufreq_cpuinfo *info = &wc_policy_of(request->constraints)->cpuinfo;
	int cpu = wc_policies_find(request->constraints);
	struct wc_watch *watch = wc_tap_watch(tap);
	bool is_min = request->type == FREQ_QOS_MIN;
	struct wc_limit_request change;
	struct wc_row *row;

	/* The cpufreq core adds requests to a new policy before it announces the policy. */
	if (unlikely(cpu < 0) && !device_of(request)) {
		wc_policies_discover(request->constraints);
		cpu = wc_policies_find(request->constraints);
	}
	wc_freq_describe(&change, request->constraints, is_min,
			 cpu < 0 ? 0 : is_min ? info->min_freq : info->max_freq);
	change.limit.subject = request;
	change.handle = (unsigned long)&request->request->pnode;
	change.value = wc_qos_value(value,
				    wc_freq_side(request->constraints, is_min)->default_value);
	row = wc_watch_caller(watch, hit);
	if (trace_freq_qos_user_setting_enabled())
		wc_emit_freq(hit, tap->stats, wc_policies_rank(cpu),
			     is_min ? WC_FREQ_MIN : WC_FREQ_MAX, value);
	wc_limit_set(watch, hit, &change, row, action == ADD);
}

static __always_inline void apply(struct wc_tap *tap, struct wc_hit *hit, enum action action,
				  const struct request *request, s32 value)
{
	struct wc_object_ref limit;

	if (request->type != FREQ_QOS_MIN && request->type != FREQ_QOS_MAX)
		return;
	if (action != REMOVE) {
		set(tap, hit, action, request, value);
		return;
	}
	limit = wc_freq_ref(request->constraints, request->type == FREQ_QOS_MIN, request);
	wc_limit_remove(wc_tap_watch(tap), hit, &limit, (unsigned long)&request->request->pnode);
}

/* An entry hook also sees calls that will fail, so this and on_add() repeat the kernel's checks. */
static __always_inline void apply_to_active(struct wc_tap *tap, struct wc_hit *hit,
					    enum action action, const struct freq_qos_request *req,
					    s32 value)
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

/* This way of updating takes any value. */
static void on_device_update(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct freq_qos_request *req = device_request(hit);
	s32 value = wc_hit_arg(hit, 1);

	if (req && !IS_ERR_OR_NULL(req->qos))
		set(tap, hit, UPDATE, &(struct request){ req->qos, req, req->type }, value);
}

static void on_device_remove(struct wc_tap *tap, struct wc_hit *hit)
{
	apply_to_active(tap, hit, REMOVE, device_request(hit), PM_QOS_DEFAULT_VALUE);
}

/* Removing a device ends its requests with no call to the functions above. */
static void on_device_del(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct dev_pm_qos *qos = ((struct device *)wc_hit_arg(hit, 0))->power.qos;
	struct wc_object_ref limit;
	int is_min;

	for (is_min = 1; is_min >= 0 && !IS_ERR_OR_NULL(qos); is_min--) {
		limit = wc_freq_ref(&qos->freq, is_min, NULL);
		wc_limit_destroy(wc_tap_watch(tap), hit, &limit);
	}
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
	{ WC_FUNCTION(device_del), .hit = on_device_del, .optional = true },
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
	return wc_policies_init();
}

static void cleanup(struct wc_watch *watch)
{
	wc_policies_cleanup();
}

static void show_object(struct seq_file *file, u64 object)
{
	const struct freq_constraints *constraints;
	cpumask_var_t cpus;
	unsigned int cpu;

	if (!zalloc_cpumask_var(&cpus, GFP_KERNEL))
		return;
	for_each_possible_cpu(cpu) {
		constraints = wc_policies_of(cpu);
		if (constraints && object - (unsigned long)constraints < sizeof(*constraints))
			__cpumask_set_cpu(cpu, cpus);
	}
	if (!cpumask_empty(cpus))
		seq_printf(file, " cpus=%*pbl", cpumask_pr_args(cpus));
	free_cpumask_var(cpus);
}

const struct wc_watch_type wc_freq_watch = {
	.shape = WC_SHAPE_LIMIT,
	.size = 2048,
	.skip = wc_plumbing_freq_qos,
	WC_WATCH_HOOKS(hooks),
	.prepare = prepare,
	.cleanup = cleanup,
	.enumerate = wc_freq_enumerate,
	.label_object = label_object,
	.show_object = show_object,
};
