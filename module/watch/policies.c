// SPDX-License-Identifier: GPL-2.0-only
/* Follows cpufreq policies. cpufreq_cpu_get() cannot be called from a hook. */
#include <linux/cpufreq.h>

#include "policies.h"

/* Changed under lock, which also keeps a policy that we have found from being freed. */
static DEFINE_PER_CPU(const struct freq_constraints *, constraints_of);
static DEFINE_PER_CPU(bool, is_first);
static arch_spinlock_t lock = __ARCH_SPIN_LOCK_UNLOCKED;

static bool notified;

const struct freq_constraints *wc_policies_of(unsigned int cpu)
{
	return READ_ONCE(per_cpu(constraints_of, cpu));
}

int wc_policies_rank(const struct freq_constraints *constraints, unsigned int *first_cpu)
{
	unsigned int cpu;
	int rank = 0;

	for_each_possible_cpu(cpu) {
		if (wc_policies_of(cpu) == constraints) {
			*first_cpu = cpu;
			return rank;
		}
		rank += READ_ONCE(per_cpu(is_first, cpu));
	}
	return -1;
}

static void note(const struct cpufreq_policy *policy, bool exists)
{
	unsigned int cpu;

	for_each_cpu(cpu, policy->related_cpus) {
		WRITE_ONCE(per_cpu(constraints_of, cpu), exists ? &policy->constraints : NULL);
		WRITE_ONCE(per_cpu(is_first, cpu),
			   exists && cpu == cpumask_first(policy->related_cpus));
	}
}

void wc_policies_refresh(struct wc_hit *hit)
{
	const struct cpufreq_policy *policy;
	unsigned int cpu;

	if (!wc_hit_lock(hit, &lock))
		return;
	for_each_possible_cpu(cpu) {
		policy = cpufreq_cpu_get_raw(cpu);
		if (policy && wc_policies_of(cpu) != &policy->constraints)
			note(policy, true);
	}
	arch_spin_unlock(&lock);
}

static int on_policy(struct notifier_block *block, unsigned long event, void *policy)
{
	struct wc_hit *hit = wc_hit_enter_locked(&lock);

	note(policy, event != CPUFREQ_REMOVE_POLICY);
	wc_hit_exit_locked(hit, &lock);
	return NOTIFY_OK;
}

/* Last, so that the policy is still known when others take their requests off it. */
static struct notifier_block notifier = { .notifier_call = on_policy, .priority = INT_MIN };

void wc_policies_init(void)
{
	struct wc_hit *hit;

	/* This fails if cpufreq is switched off, and then there are no policies. */
	notified = !cpufreq_register_notifier(&notifier, CPUFREQ_POLICY_NOTIFIER);
	hit = wc_hit_enter();
	wc_policies_refresh(hit);
	wc_hit_exit(hit);
}

void wc_policies_cleanup(void)
{
	unsigned int cpu;

	if (notified)
		cpufreq_unregister_notifier(&notifier, CPUFREQ_POLICY_NOTIFIER);
	notified = false;
	for_each_possible_cpu(cpu) {
		per_cpu(constraints_of, cpu) = NULL;
		per_cpu(is_first, cpu) = false;
	}
}
