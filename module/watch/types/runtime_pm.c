// SPDX-License-Identifier: GPL-2.0-only
/*
 * runtime-pm: who keeps a device from suspending.
 *
 * Its usage count has a part for the drivers' gets, one for each device link, and one for
 * each setting that forbids suspending. Each active child is a part too. Inline helpers
 * such as pm_runtime_get_noresume() change the drivers' part where no hook can see it, so
 * the hooks pass its count along.
 */
#include <linux/pm_runtime.h>
#include <trace/events/rpm.h>

#include "../../base/peek.h"
#include "../counted.h"
#include "devices.h"

#ifdef CONFIG_PM

/* The handles of the parts. That of a child or a link is its address. */
enum { DRIVERS, FORBIDDEN, NEGATIVE_DELAY, OTHER_CHILDREN };

/* Bounds the walk of a device's links, which are not locked. */
#define WC_MAX_LINKS 65536

static bool has_negative_delay(const struct device *dev)
{
	return dev->power.use_autosuspend && dev->power.autosuspend_delay < 0;
}

/* The drivers' part and the links' parts together. */
static int gets_of(const struct device *dev)
{
	return atomic_read(&dev->power.usage_count) - !dev->power.runtime_auto -
	       has_negative_delay(dev);
}

static int children_of(const struct device *dev)
{
	return dev->power.ignore_children ? 0 : atomic_read(&dev->power.child_count);
}

/* The drivers' part, less the @done that this call has added. A hook cannot walk the links. */
static s64 count_before(const struct device *dev, int done)
{
	return list_empty(&dev->links.consumers) ? max(gets_of(dev) - done, 0) : WC_COUNT_UNKNOWN;
}

/* The kernel has yet to add @step. */
static struct wc_count_call call_on(const struct device *dev, u64 part, int step,
				    struct wc_row *row)
{
	return (struct wc_count_call){
		.object = (unsigned long)dev,
		.subject = dev,
		.handle = part,
		.kernel_count = atomic_read(&dev->power.usage_count) + step + children_of(dev),
		.row = row,
	};
}

/* The count goes up even if the device fails to resume. */
static void on_resume(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct device *dev = (void *)wc_hit_arg(hit, 0);
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_count_call call;

	if (!(wc_hit_arg(hit, 1) & RPM_GET_PUT))
		return;
	call = call_on(dev, DRIVERS, 1,
		       wc_watch_outer_caller(watch, hit, wc_plumbing_runtime_pm_core));
	if (call.row)
		wc_counted_get(watch, hit, &call, count_before(dev, 0));
}

static void on_idle_or_suspend(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct device *dev = (void *)wc_hit_arg(hit, 0);
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_count_call call;

	if (!(wc_hit_arg(hit, 1) & RPM_GET_PUT))
		return;
	call = call_on(dev, DRIVERS, -1, NULL);
	if (wc_watch_is_inner_call(watch, hit, wc_plumbing_runtime_pm_core))
		wc_counted_put_unseen(watch, hit, &call, count_before(dev, 0));
	else
		wc_counted_put(watch, hit, &call, count_before(dev, 0));
}

/*
 * Link-time optimisation inlines __pm_runtime_idle() into the core, which hides the core's own
 * puts from the hook above. The tracepoint rpm_usage still follows each put but the last.
 */
static void after_put(struct wc_tap *tap, struct wc_hit *hit, const struct device *dev, int flags)
{
	struct wc_count_call call = call_on(dev, DRIVERS, 0, NULL);

	if (flags & RPM_GET_PUT && wc_watch_fired_in(hit, wc_plumbing_runtime_pm_core))
		wc_counted_put_unseen(wc_tap_watch(tap), hit, &call, count_before(dev, -1));
}

static WC_DEFINE_PROBE(on_usage, PARAMS(struct device *dev, int flags),
		       after_put(tap, hit, dev, flags))

static void on_forbid(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct device *dev = (void *)wc_hit_arg(hit, 0);
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_count_call call;

	if (!dev->power.runtime_auto)
		return;
	call = call_on(dev, FORBIDDEN, 1, wc_watch_caller(watch, hit));
	wc_counted_get(watch, hit, &call, WC_COUNT_UNKNOWN);
}

static void on_allow(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct device *dev = (void *)wc_hit_arg(hit, 0);
	struct wc_count_call call = call_on(dev, FORBIDDEN, -1, NULL);

	if (!dev->power.runtime_auto)
		wc_counted_put(wc_tap_watch(tap), hit, &call, WC_COUNT_UNKNOWN);
}

static void after_get_if(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *noted,
			 unsigned long result)
{
	const struct device *dev = (void *)noted->args[0];
	struct wc_count_call call = call_on(dev, DRIVERS, 0, noted->row);

	if ((int)result > 0)
		wc_counted_get(wc_tap_watch(tap), hit, &call, count_before(dev, 1));
}

/* Not at the entry, as the driver's remove() has yet to put what it holds. */
static void after_device_del(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *noted,
			     unsigned long result)
{
	wc_watch_recall(wc_tap_watch(tap), hit, noted->row);
	wc_counted_destroy(wc_tap_watch(tap), hit, noted->args[0]);
}

static const struct wc_watch_hook hooks[] = {
	{ WC_FUNCTION(device_del), .called = wc_watch_note_call, .returned = after_device_del,
	  .optional = true },
	{ IS_ENABLED(CONFIG_LTO_CLANG) ? ":rpm_usage" : NULL, on_usage, .optional = true },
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

static void label_object(u64 object, const void *subject, struct wc_label *label)
{
	check_trace_callback_type_rpm_usage(on_usage);
	wc_device_label(subject, "", label);
}

struct audit {
	struct wc_census *census;
	const struct device *dev;
	struct wc_label label;
	int children;		/* that have yet to be found */
};

static void audit_part(struct audit *audit, u64 handle, int count, const char *owner,
		       const struct device *other)
{
	char name[WC_OBJECT_NAME_SIZE];

	if (other)
		wc_device_name(other, name);
	wc_counted_audit(audit->census, &(struct wc_count_part){
		.object = (unsigned long)audit->dev,
		.label = &audit->label,
		.handle = handle,
		.count = count,
		.owner = owner,
		.owner_name = other ? name : NULL,
		.is_derived = handle > FORBIDDEN,
	});
}

/* A child counts from when it has resumed until it has suspended. */
static int audit_child(struct device *child, void *data)
{
	enum rpm_status status = READ_ONCE(child->power.runtime_status);
	struct audit *audit = data;

	if (status == RPM_ACTIVE || status == RPM_SUSPENDING) {
		audit_part(audit, (unsigned long)child, 1, "child:", child);
		audit->children--;
	}
	return !audit->children;
}

/* Returns the gets that the device's consumers have on it through their links. */
static int audit_links(struct audit *audit)
{
	const struct list_head *head = &audit->dev->links.consumers, *node = head;
	const struct device *consumer, *supplier;
	const struct device_link *link;
	int i, active, sum = 0;

	for (i = 0; i < WC_MAX_LINKS && wc_peek(node, node->next) && node != head; i++) {
		link = list_entry(node, struct device_link, s_node);
		if (!wc_peek(supplier, link->supplier) || supplier != audit->dev ||
		    !wc_peek(consumer, link->consumer) ||
		    !wc_peek(active, link->rpm_active.refs.counter))
			break;
		/* The link's count rests at 1. */
		audit_part(audit, (unsigned long)link, active - 1, "consumer:", consumer);
		sum += max(active - 1, 0);
	}
	audit->census->incomplete |= node != head;
	return sum;
}

static bool is_held(struct device *dev)
{
	return atomic_read(&dev->power.usage_count) > 0 || children_of(dev) > 0;
}

static void audit_device(struct wc_census *census, struct device *dev)
{
	struct audit audit = { .census = census, .dev = dev, .children = children_of(dev) };
	int links;

	wc_device_label(dev, "", &audit.label);
	if (audit.children > 0)
		device_for_each_child(dev, &audit, audit_child);
	audit_part(&audit, OTHER_CHILDREN, audit.children, NULL, NULL);
	audit_part(&audit, FORBIDDEN, !dev->power.runtime_auto, "power/control", NULL);
	audit_part(&audit, NEGATIVE_DELAY, has_negative_delay(dev), "power/autosuspend_delay_ms",
		   NULL);
	links = audit_links(&audit);
	audit_part(&audit, DRIVERS, gets_of(dev) - links, NULL, NULL);
}

static void enumerate(struct wc_census *census)
{
	wc_devices_audit(census, is_held, audit_device);
}

#endif

const struct wc_watch_type wc_runtime_pm_watch = {
#ifdef CONFIG_PM
	.shape = WC_SHAPE_COUNTED,
	.size = 8192,
	.skip = wc_plumbing_runtime_pm,
	WC_WATCH_HOOKS(hooks),
	.enumerate = enumerate,
	.label_object = label_object,
#else
	.missing = "CONFIG_PM",
#endif
};
