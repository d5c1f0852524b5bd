/* SPDX-License-Identifier: GPL-2.0-only */
/* The reason why a probe line was refused, passed up to /proc/whocalled/errors. */
#ifndef WC_BASE_REFUSAL_H
#define WC_BASE_REFUSAL_H

#include <linux/errno.h>
#include <linux/kernel.h>

struct wc_refusal {
	char reason[256];
};

/* Records the reason and evaluates to @err. */
#define wc_refuse(why, err, ...) \
	(scnprintf((why)->reason, sizeof_field(struct wc_refusal, reason), __VA_ARGS__), (err))

/* The reason to print. Running out of memory is the only failure that records none. */
static inline const char *wc_refusal_reason(const struct wc_refusal *why, int err)
{
	return err == -ENOMEM || !why->reason[0] ? "out of memory" : why->reason;
}

#endif
