/* SPDX-License-Identifier: GPL-2.0-only */
/* The frequency limits that the kernel has: a minimum and a maximum for each policy and device. */
#ifndef WC_WATCH_FREQ_LIMITS_H
#define WC_WATCH_FREQ_LIMITS_H

#include "qos.h"

static __always_inline const struct pm_qos_constraints *
wc_freq_side(const struct freq_constraints *constraints, bool is_min)
{
	return is_min ? &constraints->min_freq : &constraints->max_freq;
}

static __always_inline struct wc_object_ref wc_freq_ref(const struct freq_constraints *constraints,
							bool is_min, const void *subject)
{
	return (struct wc_object_ref){
		.key = (unsigned long)wc_freq_side(constraints, is_min),
		.home = (unsigned long)constraints,
		.subject = subject,
	};
}

/* Sets all of @request but its handle and value. @hardware is 0 if it is not known. */
static __always_inline void wc_freq_describe(struct wc_limit_request *request,
					     const struct freq_constraints *constraints,
					     bool is_min, unsigned int hardware)
{
	request->limit = wc_freq_ref(constraints, is_min, NULL);
	request->opposite = (unsigned long)wc_freq_side(constraints, !is_min);
	/* No device runs below 0, and dev_pm_qos lets an update ask for that. */
	request->bound = hardware || is_min ? hardware : (s64)WC_DEFAULT_VALUE;
	request->raises = is_min;
}

/* Labels a limit of the policy whose first CPU is @cpu; or if that is -1, of @dev or NULL. */
void wc_freq_label(int cpu, const struct device *dev, bool is_min, struct wc_label *label);

/* The enumerate() of the freq-qos watch. */
void wc_freq_enumerate(struct wc_census *census);

#endif
