/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds the regulator_dev behind a consumer's struct regulator. */
#ifndef WC_WATCH_REGULATOR_DEV_H
#define WC_WATCH_REGULATOR_DEV_H

#include <linux/regulator/driver.h>

#include "../../base/peek.h"

/* struct regulator is private. Its rdev pointer lies within this many words of its start. */
#define WC_REGULATOR_WORDS 32

static inline bool wc_compat_is_regulator_dev(const struct regulator_dev *rdev)
{
	char name[sizeof("regulator")];
	const struct class *class;
	const char *text;

	return virt_addr_valid(rdev) && wc_peek(class, rdev->dev.class) && class &&
	       wc_peek(text, class->name) &&
	       wc_peek_bytes(name, text, sizeof(name)) &&
	       !memcmp(name, "regulator", sizeof(name));
}

/**
 * wc_compat_regulator_dev() - Find the device behind a consumer's handle
 * @handle: the handle
 *
 * No accessor is exported, and the layout of struct regulator varies. So search it
 * once for a pointer to a device of the "regulator" class, and remember the offset.
 *
 * Context: Any.
 * Return: The device, or NULL if it cannot be found.
 */
static inline struct regulator_dev *wc_compat_regulator_dev(const struct regulator *handle)
{
	struct regulator_dev * const *word = (const void *)handle;
	static int place = -1;
	struct regulator_dev *rdev;
	int i;

	for (i = 0; READ_ONCE(place) < 0; i++) {
		if (i == WC_REGULATOR_WORDS || !wc_peek(rdev, word[i]))
			return NULL;
		if (wc_compat_is_regulator_dev(rdev))
			WRITE_ONCE(place, i);
	}
	return word[READ_ONCE(place)];
}

#endif
