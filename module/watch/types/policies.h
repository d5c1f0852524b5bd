/* SPDX-License-Identifier: GPL-2.0-only */
/* Which cpufreq policy a set of frequency constraints belongs to. */
#ifndef WC_WATCH_POLICIES_H
#define WC_WATCH_POLICIES_H

#include <linux/pm_qos.h>

/* Any context. The constraints of @cpu's policy, or NULL. They may be freed at any time. */
const struct freq_constraints *wc_policies_of(unsigned int cpu);

/* Any context. The policy's rank by first CPU, with its name in sysfs; or -1. */
int wc_policies_rank(const struct freq_constraints *constraints, const char **name);

/*
 * In a hit that adds or updates a request on @constraints. Takes note if they are
 * a policy's: the core makes requests on a new one before it tells of it.
 */
void wc_policies_discover(const struct freq_constraints *constraints);

void wc_policies_init(void);
void wc_policies_cleanup(void);

#endif
