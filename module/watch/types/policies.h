/* SPDX-License-Identifier: GPL-2.0-only */
/* Which cpufreq policy a set of frequency constraints belongs to. */
#ifndef WC_WATCH_POLICIES_H
#define WC_WATCH_POLICIES_H

#include <linux/cpufreq.h>

/* One for each CPU number. Changed under a lock, and read with none. */
extern struct wc_policy_map {
	const struct freq_constraints *constraints;
	bool is_first;		/* of its policy's CPUs */
} *wc_policy_map;

/* The constraints of @cpu's policy, or NULL. They may be freed at any time. Any context. */
static inline const struct freq_constraints *wc_policies_of(unsigned int cpu)
{
	return READ_ONCE(wc_policy_map[cpu].constraints);
}

/* The first CPU of the policy that has @constraints, or -1 if none has. Any context. */
static inline int wc_policies_find(const struct freq_constraints *constraints)
{
	unsigned int cpu;

	for (cpu = 0; cpu < nr_cpu_ids; cpu++)
		if (wc_policies_of(cpu) == constraints)
			return cpu;
	return -1;
}

static inline const struct cpufreq_policy *wc_policy_of(const struct freq_constraints *constraints)
{
	return container_of(constraints, struct cpufreq_policy, constraints);
}

/* How many policies come before the one whose first CPU is @cpu; -1 for -1. Any context. */
int wc_policies_rank(int cpu);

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
 * Return: 0 or -ENOMEM.
 */
int wc_policies_init(void);
void wc_policies_cleanup(void);

#endif
