// SPDX-License-Identifier: GPL-2.0-only
/* Keeps a map of CPUs to cpufreq policies, because a hook cannot call cpufreq_cpu_get(). */
#include <linux/cpufreq.h>

#include "../../base/lock.h"
#include "../../base/mutex.h"
#include "../../base/peek.h"
#include "policies.h"

/*
 * Changed under lock. Holding it also keeps a policy from being freed, as the
 * notifier for the policy's removal has to take it.
 */
static DEFINE_PER_CPU(const struct freq_constraints *, constraints_of);
static DEFINE_PER_CPU(bool, is_first);
static struct wc_lock lock;

static DEFINE_PER_CPU(char [sizeof("policy4294967295")], name_if_first);
static bool notified;

const struct freq_constraints *wc_policies_of(unsigned int cpu)
{
	return READ_ONCE(per_cpu(constraints_of, cpu));
}

int wc_policies_rank(const struct freq_constraints *constraints, const char **name)
{
	unsigned int cpu;
	int rank = 0;

	for_each_possible_cpu(cpu) {
		if (wc_policies_of(cpu) == constraints) {
			*name = per_cpu(name_if_first, cpu);
			return rank;
		}
		rank += READ_ONCE(per_cpu(is_first, cpu));
	}
	return -1;
}

/* Maps @policy's CPUs to it. A policy that is still being created may have no related_cpus yet. */
static void note(const struct cpufreq_policy *policy)
{
	const struct cpumask *cpus = cpumask_empty(policy->related_cpus) ? policy->cpus :
									   policy->related_cpus;
	unsigned int cpu;

	for_each_cpu(cpu, cpus) {
		WRITE_ONCE(per_cpu(constraints_of, cpu), &policy->constraints);
		WRITE_ONCE(per_cpu(is_first, cpu), cpu == cpumask_first(cpus));
	}
}

/* Forgets the policy that has @constraints, or every policy if @constraints is NULL. */
static void forget(const struct freq_constraints *constraints)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		if (constraints && wc_policies_of(cpu) != constraints)
			continue;
		WRITE_ONCE(per_cpu(constraints_of, cpu), NULL);
		WRITE_ONCE(per_cpu(is_first, cpu), false);
	}
}

void wc_policies_discover(const struct freq_constraints *constraints)
{
	const struct cpufreq_policy *policy;
	char name[sizeof("policy") - 1];
	const char *text;

	policy = container_of(constraints, struct cpufreq_policy, constraints);
	if (!wc_peek(text, policy->kobj.name) || !wc_peek_bytes(name, text, sizeof(name)) ||
	    memcmp(name, "policy", sizeof(name)) || !wc_lock_acquire(&lock))
		return;
	note(policy);
	wc_lock_release(&lock);
}

static int on_policy(struct notifier_block *block, unsigned long event, void *data)
{
	struct wc_guard *guard = wc_lock_enter(&lock);
	const struct cpufreq_policy *policy = data;

	forget(&policy->constraints);
	if (event != CPUFREQ_REMOVE_POLICY)
		note(policy);
	wc_lock_exit(&lock, guard);
	return NOTIFY_OK;
}

/* Runs last, so that a policy is still known while other notifiers remove their requests. */
static struct notifier_block notifier = { .notifier_call = on_policy, .priority = INT_MIN };

void wc_policies_init(void)
{
	const struct cpufreq_policy *policy;
	struct wc_guard *guard;
	unsigned int cpu;

	lockdep_assert_held(&wc_mutex);
	for_each_possible_cpu(cpu)
		sprintf(per_cpu(name_if_first, cpu), "policy%u", cpu);
	/* This fails if cpufreq is switched off, and then there are no policies. */
	notified = !cpufreq_register_notifier(&notifier, CPUFREQ_POLICY_NOTIFIER);
	guard = wc_lock_enter(&lock);
	for_each_possible_cpu(cpu) {
		policy = cpufreq_cpu_get_raw(cpu);
		if (policy)
			note(policy);
	}
	wc_lock_exit(&lock, guard);
}

void wc_policies_cleanup(void)
{
	lockdep_assert_held(&wc_mutex);
	if (notified)
		cpufreq_unregister_notifier(&notifier, CPUFREQ_POLICY_NOTIFIER);
	notified = false;
	forget(NULL);
}
