// SPDX-License-Identifier: GPL-2.0-only
/*
 * cpu-latency: who keeps CPUs out of deep idle. The governor obeys one limit for the whole
 * system, and each CPU device's resume latency. The first is keyed by its constraints. The
 * others are keyed by their devices, as a device gets constraints only with its first request.
 */
#include <linux/cpu.h>

#include "../../base/peek.h"
#include "devices.h"
#include "managed.h"
#include "open_files.h"
#include "qos.h"

#define WC_DMA_LATENCY "cpu_dma_latency"

/* The kernel's constraints for the whole system. Set before the hooks are attached. */
static const struct pm_qos_constraints *global;

static __always_inline struct wc_object_ref ref_of(const void *key)
{
	return (struct wc_object_ref){ (unsigned long)key, (unsigned long)key, key };
}

static __always_inline void set(struct wc_tap *tap, struct wc_hit *hit, const void *key,
				const struct plist_node *node, s64 value, bool is_new)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	const struct wc_limit_request request = {
		.limit = ref_of(key),
		.bound = WC_DEFAULT_VALUE,
		.handle = (unsigned long)node,
		.value = value,
	};

	wc_limit_set(watch, hit, &request, wc_watch_caller(watch, hit), is_new);
}

static __always_inline void remove(struct wc_tap *tap, struct wc_hit *hit, const void *key,
				   const struct plist_node *node)
{
	struct wc_object_ref limit = ref_of(key);

	wc_limit_remove(wc_tap_watch(tap), hit, &limit, (unsigned long)node);
}

/* An entry hook also sees calls that will fail, so these repeat the kernel's checks. */
static __always_inline void set_global(struct wc_tap *tap, struct wc_hit *hit, bool is_new)
{
	const struct pm_qos_request *req = (void *)wc_hit_arg(hit, 0);
	s32 value = wc_hit_arg(hit, 1);

	if (req && wc_qos_is_valid(value) && (req->qos != global) == is_new)
		set(tap, hit, global, &req->node, wc_qos_value(value, global->default_value),
		    is_new);
}

static void on_add(struct wc_tap *tap, struct wc_hit *hit)
{
	set_global(tap, hit, true);
}

static void on_update(struct wc_tap *tap, struct wc_hit *hit)
{
	set_global(tap, hit, false);
}

static void on_remove(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct pm_qos_request *req = (void *)wc_hit_arg(hit, 0);

	if (req && req->qos == global)
		remove(tap, hit, req->qos, &req->node);
}

static bool is_cpu(struct device *dev)
{
	return dev->bus == &cpu_subsys;
}

static bool is_resume_latency(struct device *dev, enum dev_pm_qos_req_type type)
{
	return type == DEV_PM_QOS_RESUME_LATENCY && dev && is_cpu(dev) && !IS_ERR(dev->power.qos);
}

/* The kernel takes a negative latency as 0. */
static s64 resume_value(s32 value)
{
	return wc_qos_value(max(value, 0), PM_QOS_RESUME_LATENCY_NO_CONSTRAINT);
}

static void on_device_add(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct dev_pm_qos_request *req = (void *)wc_hit_arg(hit, 1);
	struct device *dev = (void *)wc_hit_arg(hit, 0);

	if (req && !req->dev && is_resume_latency(dev, (int)wc_hit_arg(hit, 2)))
		set(tap, hit, dev, &req->data.pnode, resume_value(wc_hit_arg(hit, 3)), true);
}

static void on_device_update(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct dev_pm_qos_request *req = (void *)wc_hit_arg(hit, 0);

	if (req && is_resume_latency(req->dev, req->type))
		set(tap, hit, req->dev, &req->data.pnode, resume_value(wc_hit_arg(hit, 1)), false);
}

static void on_device_remove(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct dev_pm_qos_request *req = (void *)wc_hit_arg(hit, 0);

	if (req && is_resume_latency(req->dev, req->type))
		remove(tap, hit, req->dev, &req->data.pnode);
}

static const struct wc_watch_hook hooks[] = {
	{ WC_FUNCTION(dev_pm_qos_remove_request), .hit = on_device_remove },
	{ WC_FUNCTION(cpu_latency_qos_remove_request), .hit = on_remove },
	{ WC_FUNCTION(dev_pm_qos_update_request), .hit = on_device_update },
	{ WC_FUNCTION(cpu_latency_qos_update_request), .hit = on_update },
	{ WC_FUNCTION(dev_pm_qos_add_request), .hit = on_device_add },
	{ WC_FUNCTION(cpu_latency_qos_add_request), .hit = on_add },
};

/* The kernel's constraints are static, so add a no-op request to learn their address. */
static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	struct pm_qos_request request = {};

	cpu_latency_qos_add_request(&request, PM_QOS_DEFAULT_VALUE);
	global = request.qos;
	cpu_latency_qos_remove_request(&request);
	return global ? 0 : wc_refuse(why, -EOPNOTSUPP, "the kernel took no latency request");
}

static void label_cpu(const struct device *dev, struct wc_label *label)
{
	wc_label_set(label, dev_name(dev), "/resume_latency", NULL);
}

static void label_object(u64 object, const void *subject, struct wc_label *label)
{
	if (subject == global)
		wc_label_set(label, WC_DMA_LATENCY, "", NULL);
	else
		label_cpu(subject, label);
}

static void find_file_owner(const struct wc_limit_audit *audit, struct wc_claim *claim)
{
	const struct pm_qos_request *req = wc_qos_request_of(claim, struct pm_qos_request, node);
	const struct wc_task *task = wc_open_files_find(wc_qos_list_of(audit)->data, req);

	if (!task) {
		wc_qos_find_variable(claim, req);
		return;
	}
	scnprintf(claim->owner, sizeof(claim->owner), "/dev/%s", audit->label.name);
	claim->hold.task = *task;
}

static void audit_global(struct wc_census *census, const struct wc_open_files *open,
			 const struct pm_qos_constraints *limit, const char *name)
{
	struct wc_qos_list list = {
		.audit.request = { .limit = ref_of(limit), .bound = WC_DEFAULT_VALUE },
		.audit.find_owner = find_file_owner,
		.constraints = limit,
		.back_offset = WC_QOS_BACK_OFFSET(struct pm_qos_request, node, qos),
		.back = limit,
		.data = open,
	};

	wc_label_set(&list.audit.label, name, "", NULL);
	wc_limit_keep(census, &list.audit);
	wc_qos_audit(census, &list);
}

static void find_cpu_owner(const struct wc_limit_audit *audit, struct wc_claim *claim)
{
	const struct dev_pm_qos *qos = wc_qos_list_of(audit)->data;
	const struct dev_pm_qos_request *req, *of_sysfs;

	req = wc_qos_request_of(claim, struct dev_pm_qos_request, data.pnode);
	if (wc_peek(of_sysfs, qos->resume_latency_req) && of_sysfs == req)
		strscpy(claim->owner, "pm_qos_resume_latency_us", sizeof(claim->owner));
	else
		wc_qos_find_variable(claim, req);
}

static void audit_cpu(struct wc_census *census, struct device *dev)
{
	const struct dev_pm_qos *qos = READ_ONCE(dev->power.qos);
	struct wc_qos_list list = {
		.audit.request = { .limit = ref_of(dev), .bound = WC_DEFAULT_VALUE },
		.audit.find_owner = find_cpu_owner,
		.back_offset = WC_QOS_BACK_OFFSET(struct dev_pm_qos_request, data.pnode, dev),
		.back = dev,
		.data = qos,
	};

	if (IS_ERR_OR_NULL(qos))
		return;
	list.constraints = &qos->resume_latency;
	label_cpu(dev, &list.audit.label);
	wc_qos_audit(census, &list);
}

static void enumerate(struct wc_census *census)
{
	struct wc_open_files *open = wc_table_alloc(1, sizeof(*open));

	if (!open) {
		census->incomplete = true;
		return;
	}
	open->dma = global;
	wc_open_files_scan(open);
	audit_global(census, open, open->dma, WC_DMA_LATENCY);
	if (open->wakeup)
		audit_global(census, open, open->wakeup, "cpu_wakeup_latency");
	vfree(open);
	wc_devices_audit(census, is_cpu, audit_cpu);
	wc_managed_find_owners(census);
}

const struct wc_watch_type wc_latency_watch = {
	.missing = IS_ENABLED(CONFIG_CPU_IDLE) ? NULL : "CONFIG_CPU_IDLE",
	.shape = WC_SHAPE_LIMIT,
	.size = 2048,
	WC_WATCH_HOOKS(hooks),
	.prepare = prepare,
	.enumerate = enumerate,
	.label_object = label_object,
};
