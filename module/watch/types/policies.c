// SPDX-License-Identifier: GPL-2.0-only
/* Keeps a map of CPUs to cpufreq policies, because a hook cannot call cpufreq_cpu_get(). */
#include <linux/cpu.h>
#include <linux/kernfs.h>
#include <linux/slab.h>

#include "../../base/lock.h"
#include "../../base/mutex.h"
#include "../../base/peek.h"
#include "policies.h"

struct wc_policy_map *wc_policy_map;

/* Holding this keeps a policy from being freed, as the notifier for its removal takes it. */
static struct wc_lock lock;
static bool notified;

int wc_policies_rank(int cpu)
{
	int rank = 0, i;

	for (i = 0; i < cpu; i++)
		rank += READ_ONCE(wc_policy_map[i].is_first);
	return cpu < 0 ? -1 : rank;
}

/* Maps @policy's CPUs to it. A policy that is still being created may have no related_cpus yet. */
static void note(const struct cpufreq_policy *policy)
{
	const struct cpumask *cpus = cpumask_empty(policy->related_cpus) ? policy->cpus :
									   policy->related_cpus;
	unsigned int cpu;

	for_each_cpu(cpu, cpus) {
		WRITE_ONCE(wc_policy_map[cpu].constraints, &policy->constraints);
		WRITE_ONCE(wc_policy_map[cpu].is_first, cpu == cpumask_first(cpus));
	}
}

static void forget(const struct freq_constraints *constraints)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		if (wc_policies_of(cpu) != constraints)
			continue;
		WRITE_ONCE(wc_policy_map[cpu].constraints, NULL);
		WRITE_ONCE(wc_policy_map[cpu].is_first, false);
	}
}

void wc_policies_discover(const struct freq_constraints *constraints)
{
	const struct cpufreq_policy *policy = wc_policy_of(constraints);
	char name[sizeof("policy") - 1];
	const char *text;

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

/*
 * The policy that @link, a CPU's "cpufreq" in sysfs, leads to; or NULL. The core removes the link
 * before it calls the notifier, so under the lock a link that is still active keeps its policy.
 */
static const struct cpufreq_policy *policy_at(struct kernfs_node *link)
{
	if (!link || kernfs_type(link) != KERNFS_LINK || atomic_read(&link->active) < 0)
		return NULL;
	return container_of((struct kobject *)link->symlink.target_kn->priv, struct cpufreq_policy,
			    kobj);
}

/* cpufreq_cpu_get_raw() hides an offline CPU's policy, which keeps its requests all the same. */
static void note_policy_of(unsigned int cpu)
{
	const struct device *dev = get_cpu_device(cpu);
	const struct cpufreq_policy *policy;
	struct kernfs_node *link = NULL;
	struct wc_guard *guard;

	if (dev && dev->kobj.sd)
		link = kernfs_find_and_get(dev->kobj.sd, "cpufreq");
	guard = wc_lock_enter(&lock);
	policy = cpufreq_cpu_get_raw(cpu) ?: policy_at(link);
	if (policy)
		note(policy);
	wc_lock_exit(&lock, guard);
	kernfs_put(link);
}

int wc_policies_init(void)
{
	unsigned int cpu;

	lockdep_assert_held(&wc_mutex);
	wc_policy_map = kcalloc(nr_cpu_ids, sizeof(*wc_policy_map), GFP_KERNEL);
	if (!wc_policy_map)
		return -ENOMEM;
	/* This fails if cpufreq is switched off, and then there are no policies. */
	notified = !cpufreq_register_notifier(&notifier, CPUFREQ_POLICY_NOTIFIER);
	for_each_possible_cpu(cpu)
		note_policy_of(cpu);
	return 0;
}

void wc_policies_cleanup(void)
{
	lockdep_assert_held(&wc_mutex);
	if (notified)
		cpufreq_unregister_notifier(&notifier, CPUFREQ_POLICY_NOTIFIER);
	notified = false;
	kfree(wc_policy_map);
	wc_policy_map = NULL;
}
