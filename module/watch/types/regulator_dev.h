/* SPDX-License-Identifier: GPL-2.0-only */
/* Regulators. */
#ifndef WC_WATCH_REGULATOR_DEV_H
#define WC_WATCH_REGULATOR_DEV_H

#include <linux/regulator/driver.h>

#include "../../base/peek.h"

/* struct regulator is private, and has its device within this many words. */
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

/*
 * Any context. The device behind a consumer's handle, or NULL. No accessor is
 * exported, and the handle's layout varies, so look once for what can only be it.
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
