// SPDX-License-Identifier: GPL-2.0-only
/* Every registered device is in one kset, which we reach through the platform bus's device. */
#include <linux/platform_device.h>

#include "../../base/peek.h"
#include "devices.h"

/* Returns how many devices are wanted. If they all fit in @room, each has a reference. */
static unsigned int collect(struct device **devices, unsigned int room,
			    bool (*is_wanted)(struct device *dev))
{
	struct kset *all = platform_bus.kobj.kset;
	unsigned int count = 0, i;
	struct kobject *kobj;

	spin_lock(&all->list_lock);
	list_for_each_entry(kobj, &all->list, entry)
		if (is_wanted(kobj_to_dev(kobj)) && count++ < room)
			devices[count - 1] = kobj_to_dev(kobj);
	for (i = 0; count <= room && i < count; i++)
		get_device(devices[i]);
	spin_unlock(&all->list_lock);
	return count;
}

void wc_devices_audit(struct wc_census *census, bool (*is_wanted)(struct device *dev),
		      void (*audit)(struct wc_census *census, struct device *dev))
{
	struct device **devices = NULL;
	unsigned int room = 0, count, i;

	while ((count = collect(devices, room, is_wanted)) > room) {
		vfree(devices);
		room = 2 * count;
		devices = wc_table_alloc(room, sizeof(*devices));
		if (!devices) {
			census->incomplete = true;
			return;
		}
	}
	for (i = 0; i < count; i++) {
		audit(census, devices[i]);
		put_device(devices[i]);
	}
	vfree(devices);
}

/* Copies the string that the pointer at @where points to. Returns false if that gives nothing. */
static bool peek_name(char *name, size_t size, const char * const *where)
{
	const char *text;

	name[0] = '\0';
	if (wc_peek(text, *where))
		wc_peek_string(name, text, size);
	return name[0];
}

void wc_device_name(const struct device *dev, char name[WC_OBJECT_NAME_SIZE])
{
	if (!peek_name(name, WC_OBJECT_NAME_SIZE, &dev->init_name) &&
	    !peek_name(name, WC_OBJECT_NAME_SIZE, &dev->kobj.name))
		strscpy(name, "unnamed", WC_OBJECT_NAME_SIZE);
}

void wc_device_label(const struct device *dev, const char *ending, struct wc_label *label)
{
	const char * const *group = NULL;
	char name[WC_OBJECT_NAME_SIZE];

	wc_device_name(dev, name);
	wc_label_set(label, name, ending, NULL);
	/* A name is unique on its bus, in its class, and among its siblings. */
	if (dev->bus)
		group = &dev->bus->name;
	else if (dev->class)
		group = &dev->class->name;
	else if (dev->parent)
		group = &dev->parent->kobj.name;
	peek_name(label->instance, sizeof(label->instance), group);
}

bool wc_device_is_in_class(const struct device *dev, const char *name)
{
	char found[WC_INSTANCE_SIZE];
	const struct class *class;

	return wc_peek(class, dev->class) && class &&
	       peek_name(found, sizeof(found), &class->name) && !strcmp(found, name);
}
