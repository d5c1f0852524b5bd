/* SPDX-License-Identifier: GPL-2.0-only */
/* Decides which hits count: by task, by CPU and by condition. */
#ifndef WC_FILTER_H
#define WC_FILTER_H

#include "hook/tap.h"
#include "spec.h"

struct wc_filter {
	bool active;			/* there is anything to check */
	const struct wc_spec *spec;
	pid_t pid;			/* as the kernel knows it */
	struct wc_family *family;
	unsigned long *cpus;
};

/* In a hit, for an active filter. Enters a hit that does not pass in @books. */
bool wc_filter_passes(const struct wc_filter *filter, struct wc_hit *hit,
		      struct wc_books *books);

/*
 * Under wc_mutex. @tap is where the conditions are read. Whatever this returns,
 * stop the filter, settle the taps and clean it up.
 */
int wc_filter_init(struct wc_filter *filter, struct wc_spec *spec, struct wc_tap *tap,
		   struct wc_refusal *why);
void wc_filter_stop(struct wc_filter *filter);
void wc_filter_cleanup(struct wc_filter *filter);

#endif
