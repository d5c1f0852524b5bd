/* SPDX-License-Identifier: GPL-2.0-only */
/* Which cpufreq policy a set of frequency constraints belongs to. */
#ifndef WC_WATCH_POLICIES_H
#define WC_WATCH_POLICIES_H

#include <linux/pm_qos.h>

/* The constraints of @cpu's policy, or NULL. They may be freed at any time. Any context. */
const struct freq_constraints *wc_policies_of(unsigned int cpu);

/**
 * wc_policies_rank() - Identify the policy that a set of constraints belongs to
 * @constraints: the constraints, which are not dereferenced
 * @name: receives the policy's name in sysfs, such as "policy4"
 *
 * Context: Any.
 * Return: The policy's index in order of first CPU, or -1 if no known policy matches.
 */
int wc_policies_rank(const struct freq_constraints *constraints, const char **name);

/**
 * wc_policies_discover() - Record the policy that holds a set of constraints, if one does
 * @constraints: the constraints that a request is being added to or updated on
 *
 * The cpufreq core adds requests to a new policy before it calls the policy notifiers.
 *
 * Context: In a hit.
 */
void wc_policies_discover(const struct freq_constraints *constraints);

/**
 * wc_policies_init() - Record the existing policies, and follow those that come and go
 *
 * Context: Sleeps, under wc_mutex, as does wc_policies_cleanup().
 */
void wc_policies_init(void);
void wc_policies_cleanup(void);

#endif
