// SPDX-License-Identifier: GPL-2.0-only
/*
 * regulator: who enabled a regulator and did not disable it.
 *
 * The kernel counts the enables of each consumer's handle, and lets no other handle undo
 * them, so each handle is a part. An enable is recorded when it has succeeded, and a disable
 * when it is asked for. If a disable fails, its enable is thus left to its consumer as owner.
 */
#include "../../base/peek.h"
#include "../../compat/regulator.h"
#include "../counted.h"
#include "devices.h"

#if defined(CONFIG_REGULATOR) && defined(WC_KRETPROBE)

#define WC_REGULATOR_CLASS "regulator"
/* The handle of that part. A consumer's is its address, and one more for its deferred disables. */
#define WC_ALWAYS_ON 0
/* Bounds the walk of a regulator's consumers, which are not locked. */
#define WC_MAX_CONSUMERS 65536

/* These call regulator_enable() and regulator_disable(), and have hooks of their own. */
static const char * const outer[] = {
	"regulator_bulk_enable", "regulator_bulk_enable_async", "regulator_bulk_disable",
	"regulator_disable_deferred", NULL
};

/* Set once a handle has been seen to have the layout that we expect. */
static bool layout_is_known;

static noinline bool check_layout(struct wc_tap *tap, const struct wc_regulator_handle *handle)
{
	const struct regulator_dev *rdev;

	if (wc_peek(rdev, handle->rdev) && wc_device_is_in_class(&rdev->dev, WC_REGULATOR_CLASS)) {
		WRITE_ONCE(layout_is_known, true);
		return true;
	}
	wc_hit_stats_add(tap->stats, WC_HITS_SEEN, 1);
	wc_hit_stats_add(tap->stats, WC_LOST_FAULT, 1);
	return false;
}

static __always_inline void apply(struct wc_tap *tap, struct wc_hit *hit, const void *regulator,
				  struct wc_row *row, bool enables)
{
	const struct wc_regulator_handle *handle = regulator;
	struct wc_count_call call = { .handle = (unsigned long)handle, .row = row };

	if (unlikely(!READ_ONCE(layout_is_known)) && !check_layout(tap, handle))
		return;
	call.object = (unsigned long)handle->rdev;
	call.subject = handle->rdev;
	if (enables)
		wc_counted_get(wc_tap_watch(tap), hit, &call, WC_COUNT_UNKNOWN);
	else
		wc_counted_put(wc_tap_watch(tap), hit, &call, WC_COUNT_UNKNOWN);
}

static bool before_enable(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *noted)
{
	noted->args[0] = wc_hit_arg(hit, 0);
	noted->row = wc_watch_outer_caller(wc_tap_watch(tap), hit, outer);
	return noted->row;
}

static void after_enable(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *noted,
			 unsigned long result)
{
	if (!(int)result)
		apply(tap, hit, (void *)noted->args[0], noted->row, true);
}

static void on_disable(struct wc_tap *tap, struct wc_hit *hit)
{
	if (!wc_watch_is_inner_call(wc_tap_watch(tap), hit, outer))
		apply(tap, hit, (void *)wc_hit_arg(hit, 0), NULL, false);
}

/* A bulk call takes a count and an array, and does all of it or none. */
static void after_bulk(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *noted,
		       unsigned long result, bool enables)
{
	const struct regulator_bulk_data *consumers = (void *)noted->args[1];
	int i;

	for (i = 0; !(int)result && i < (int)noted->args[0]; i++)
		apply(tap, hit, consumers[i].consumer,
		      wc_watch_recall(wc_tap_watch(tap), hit, noted->row), enables);
}

static void after_bulk_enable(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *noted,
			      unsigned long result)
{
	after_bulk(tap, hit, noted, result, true);
}

static void after_bulk_disable(struct wc_tap *tap, struct wc_hit *hit, const struct wc_call *noted,
			       unsigned long result)
{
	after_bulk(tap, hit, noted, result, false);
}

static const struct wc_watch_hook hooks[] = {
	{ WC_FUNCTION(regulator_disable), .hit = on_disable },
	{ WC_UNLISTED_FUNCTION(regulator_disable_deferred), .hit = on_disable },
	{ WC_FUNCTION(regulator_bulk_disable), .called = wc_watch_note_call,
	  .returned = after_bulk_disable },
	{ WC_FUNCTION(regulator_bulk_enable), .called = wc_watch_note_call,
	  .returned = after_bulk_enable },
	{ WC_FUNCTION(regulator_enable), .called = before_enable, .returned = after_enable },
};

/* The regulator's name, as in sysfs. The regulator may have been unregistered. */
static void name_of(const struct regulator_dev *rdev, char name[WC_OBJECT_NAME_SIZE])
{
	const struct regulation_constraints *constraints;
	const struct regulator_desc *desc;
	const char *text = NULL;

	if (wc_peek(constraints, rdev->constraints) && constraints)
		wc_peek(text, constraints->name);
	if (!text && wc_peek(desc, rdev->desc))
		wc_peek(text, desc->name);
	wc_peek_string(name, text ?: "unnamed", WC_OBJECT_NAME_SIZE);
}

static void label_object(u64 object, const void *subject, struct wc_label *label)
{
	const struct regulator_dev *rdev = subject;
	char name[WC_OBJECT_NAME_SIZE];

	name_of(rdev, name);
	wc_label_set(label, name, "", dev_name(&rdev->dev));
}

static bool is_regulator(struct device *dev)
{
	return dev->class && !strcmp(dev->class->name, WC_REGULATOR_CLASS);
}

/* A consumer with no device is known only by the name that it asked for. */
static void name_consumer(const struct wc_regulator_handle *handle, char name[WC_OBJECT_NAME_SIZE])
{
	if (!handle->dev)
		wc_peek_string(name, handle->supply_name, WC_OBJECT_NAME_SIZE);
	else if (wc_device_is_in_class(handle->dev, WC_REGULATOR_CLASS))
		name_of(container_of(handle->dev, struct regulator_dev, dev), name);
	else
		wc_device_name(handle->dev, name);
}

static void audit_consumer(struct wc_census *census, struct wc_count_part part,
			   const struct wc_regulator_handle *copy)
{
	char name[WC_OBJECT_NAME_SIZE];

	if (!copy->enable_count)
		return;
	name_consumer(copy, name);
	part.count = (s64)copy->enable_count - copy->deferred_disables;
	part.owner = "consumer:";
	part.owner_name = name;
	wc_counted_audit(census, &part);

	part.handle++;
	part.count = min(copy->deferred_disables, copy->enable_count);
	part.owner = "deferred-disable";
	part.owner_name = NULL;
	part.is_derived = true;
	wc_counted_audit(census, &part);
}

static void audit_regulator(struct wc_census *census, struct device *dev)
{
	const struct regulator_dev *rdev = container_of(dev, struct regulator_dev, dev);
	const struct list_head *head = &rdev->consumer_list, *node = READ_ONCE(head->next);
	const struct wc_regulator_handle *handle;
	struct wc_regulator_handle copy;
	struct wc_label label;
	struct wc_count_part part = { .object = (unsigned long)rdev, .label = &label };
	unsigned int i;

	label_object(part.object, rdev, &label);
	for (i = 0; i < WC_MAX_CONSUMERS && node != head; i++, node = copy.list.next) {
		handle = list_entry(node, struct wc_regulator_handle, list);
		if (!wc_peek(copy, *handle) || copy.rdev != rdev)
			break;
		part.handle = (unsigned long)handle;
		audit_consumer(census, part, &copy);
	}
	census->incomplete |= node != head;

	part.handle = WC_ALWAYS_ON;
	part.count = rdev->constraints && rdev->constraints->always_on;
	part.owner = "always-on";
	part.is_derived = true;
	wc_counted_audit(census, &part);
}

static void enumerate(struct wc_census *census)
{
	wc_devices_audit(census, is_regulator, audit_regulator);
}

#endif

const struct wc_watch_type wc_regulator_watch = {
#if !defined(CONFIG_REGULATOR)
	.missing = "CONFIG_REGULATOR",
#elif !defined(WC_KRETPROBE)
	.missing = WC_MISSING_KRETPROBES,
#else
	.shape = WC_SHAPE_COUNTED,
	.size = 2048,
	.skip = wc_plumbing_regulator,
	WC_WATCH_HOOKS(hooks),
	.enumerate = enumerate,
	.label_object = label_object,
#endif
};
