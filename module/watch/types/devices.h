/* SPDX-License-Identifier: GPL-2.0-only */
/* Lists and names the kernel's devices. */
#ifndef WC_WATCH_DEVICES_H
#define WC_WATCH_DEVICES_H

#include <linux/device.h>

#include "../census.h"

/**
 * wc_devices_audit() - Go through all the devices, on any bus or in any class
 * @census: the census, which is marked incomplete if there is no memory
 * @is_wanted: picks the devices; called under a spinlock
 * @audit: called for each of those, with a reference to it. The device may have been
 *	   removed since, so what it points to may be gone.
 *
 * Context: From enumerate(). Sleeps.
 */
void wc_devices_audit(struct wc_census *census, bool (*is_wanted)(struct device *dev),
		      void (*audit)(struct wc_census *census, struct device *dev));

/* Copies the name of @dev, which may have been freed. Any context. */
void wc_device_name(const struct device *dev, char name[WC_OBJECT_NAME_SIZE]);

/* Labels @dev by its name with @ending, and by its bus, class or parent. Any context. */
void wc_device_label(const struct device *dev, const char *ending, struct wc_label *label);

/* Is @dev, which may be no device at all, in the class called @name? Any context. */
bool wc_device_is_in_class(const struct device *dev, const char *name);

#endif
