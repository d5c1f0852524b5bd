/* SPDX-License-Identifier: GPL-2.0-only */
/* A consumer's handle on a regulator. */
#ifndef WC_COMPAT_REGULATOR_H
#define WC_COMPAT_REGULATOR_H

#include <linux/regulator/driver.h>
#include <linux/regulator/machine.h>

/*
 * The layout of struct regulator, which is private, and has been the same since Linux 5.0.
 * Trust it only for a handle whose rdev does point to its regulator.
 */
struct wc_regulator_handle {
	struct device *dev;
	struct list_head list;
	unsigned int flags;
	int load;
	unsigned int enable_count;
	unsigned int deferred_disables;
	int voltages[(__force int)PM_SUSPEND_MAX + 1][2];
	const char *supply_name;
	struct device_attribute attribute;
	struct regulator_dev *rdev;
};

#endif
