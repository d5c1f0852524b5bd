// SPDX-License-Identifier: GPL-2.0-only
/*
 * Lists the frequency requests, and proves whose they are by where they lie. A policy or a
 * device's constraints may be freed at any time, so they are only peeked at.
 */
#include <linux/devfreq.h>
#include <linux/thermal.h>

#include "../../base/peek.h"
#include "devices.h"
#include "freq_limits.h"
#include "managed.h"
#include "policies.h"

/* The cooling device's private data is smaller than this. */
#define WC_COOLING_WORDS	32
#define WC_MAX_FREQUENCIES	1024

/* The sysfs requests are pointers in some kernels, and members of the policy in others. */
#define wc_is_policy_request(member, request) ({					\
	const void *found = &(member);							\
											\
	(sizeof(member) != sizeof(found) || wc_peek_bytes(&found, found, sizeof(found))) && \
	found == (request);								\
})

void wc_freq_label(int cpu, const struct device *dev, bool is_min, struct wc_label *label)
{
	const char *ending = is_min ? "/min" : "/max";
	char name[sizeof("policy2147483647")];

	if (cpu < 0 && dev) {
		wc_device_label(dev, ending, label);
		return;
	}
	snprintf(name, sizeof(name), "policy%d", cpu);
	wc_label_set(label, cpu < 0 ? "unknown" : name, ending, NULL);
}

/* The cooling device's data has one request, which is the first thing in it to point to @policy. */
static bool find_cooling_device(const struct cpufreq_policy *policy,
				const struct freq_qos_request *request, struct wc_claim *claim)
{
	char name[WC_OBJECT_NAME_SIZE], type[THERMAL_NAME_LENGTH];
	const struct thermal_cooling_device *cdev;
	const void * const *data;
	const void *word = NULL;
	unsigned int i;

	if (!wc_peek(cdev, policy->cdev) || IS_ERR_OR_NULL(cdev) || !wc_peek(data, cdev->devdata))
		return false;
	for (i = 0; i < WC_COOLING_WORDS; i++)
		if (!wc_peek(word, data[i]) || word == &policy->constraints)
			break;
	if (word != &policy->constraints || (const void *)&data[i] != &request->qos)
		return false;
	/* The type is an array in older kernels, and a pointer in newer ones. */
	word = &cdev->type;
	if (sizeof(cdev->type) == sizeof(word) && !wc_peek_bytes(&word, word, sizeof(word)))
		return false;
	wc_peek_string(type, word, sizeof(type));
	wc_device_name(&cdev->device, name);
	scnprintf(claim->owner, sizeof(claim->owner), "%s:%s", name, type);
	return true;
}

static void find_policy_owner(const struct wc_limit_audit *audit, struct wc_claim *claim)
{
	const struct cpufreq_policy *policy = wc_policy_of(wc_qos_list_of(audit)->back);
	const struct freq_qos_request *request;

	request = wc_qos_request_of(claim, struct freq_qos_request, pnode);
	if (wc_is_policy_request(policy->max_freq_req, request))
		strscpy(claim->owner, "scaling_max_freq", sizeof(claim->owner));
	else if (wc_is_policy_request(policy->min_freq_req, request))
		strscpy(claim->owner, "scaling_min_freq", sizeof(claim->owner));
	else if (!find_cooling_device(policy, request, claim))
		wc_qos_find_variable(claim, request);
}

static void find_device_owner(const struct wc_limit_audit *audit, struct wc_claim *claim)
{
	const struct dev_pm_qos_request *request;
	bool is_min = audit->request.raises;
	const struct devfreq *devfreq;
	const struct device *parent;

	request = wc_qos_request_of(claim, struct dev_pm_qos_request, data.freq.pnode);
	devfreq = is_min ? container_of(request, struct devfreq, user_min_freq_req) :
			   container_of(request, struct devfreq, user_max_freq_req);
	if (wc_peek(parent, devfreq->dev.parent) && parent == wc_qos_list_of(audit)->data &&
	    wc_device_is_in_class(&devfreq->dev, "devfreq"))
		strscpy(claim->owner, is_min ? "min_freq" : "max_freq", sizeof(claim->owner));
	else
		wc_qos_find_variable(claim, request);
}

static void describe(struct wc_qos_list *list, const struct freq_constraints *constraints,
		     bool is_min, unsigned int hardware)
{
	wc_freq_describe(&list->audit.request, constraints, is_min, hardware);
	list->constraints = wc_freq_side(constraints, is_min);
	list->back_offset = WC_QOS_BACK_OFFSET(struct freq_qos_request, pnode, qos);
	list->back = constraints;
}

/* The CPU's frequency that is nearest to @khz and within that limit, or 0 if it has none. */
static unsigned int round_limit(const struct cpufreq_policy *policy, unsigned int khz, bool is_min)
{
	const struct cpufreq_frequency_table *table;
	unsigned int i, step, best = 0;

	if (!wc_peek(table, policy->freq_table) || !table)
		return khz;
	for (i = 0; i < WC_MAX_FREQUENCIES && wc_peek(step, table[i].frequency) &&
		    step != CPUFREQ_TABLE_END; i++)
		if (step != CPUFREQ_ENTRY_INVALID &&
		    (is_min ? step >= khz && (!best || step < best) : step <= khz && step > best))
			best = step;
	return best;
}

/* A policy follows its requests by a work item, and only while one of its CPUs is online. */
static bool is_up_to_date(const struct cpufreq_policy *policy)
{
	unsigned long work;
	unsigned int cpu;

	if (!wc_peek_bytes(&work, &policy->update.data, sizeof(work)) ||
	    work & BIT(WORK_STRUCT_PENDING_BIT))
		return false;
	return wc_peek(cpu, policy->cpu) && cpu < nr_cpu_ids && cpufreq_cpu_get_raw(cpu) == policy;
}

/* A driver may narrow a policy's limits beyond all requests. That counts as one more of them. */
static void audit_clamp(struct wc_census *census, struct wc_qos_list *list,
			const struct cpufreq_policy *policy, unsigned int hardware)
{
	struct wc_limit_request *request = &list->audit.request;
	unsigned int asked, in_force;
	bool is_min = request->raises;

	if (!wc_peek(asked, list->constraints->target_value) || !is_up_to_date(policy) ||
	    !wc_peek(in_force, *(is_min ? &policy->min : &policy->max)))
		return;
	asked = round_limit(policy, is_min ? max(asked, hardware) : min(asked, hardware), is_min);
	if (!asked || (is_min ? in_force <= asked : in_force >= asked))
		return;
	request->handle = (unsigned long)policy;
	request->value = in_force;
	list->audit.find_owner = NULL;
	wc_limit_audit(census, &list->audit);
}

static void audit_policy(struct wc_census *census, unsigned int cpu, bool is_min)
{
	struct wc_qos_list list = { .audit.find_owner = find_policy_owner };
	const struct freq_constraints *constraints = wc_policies_of(cpu);
	struct cpufreq_cpuinfo info;
	unsigned int hardware;

	if (!constraints || wc_policies_find(constraints) != cpu ||
	    !wc_peek(info, wc_policy_of(constraints)->cpuinfo))
		return;
	hardware = is_min ? info.min_freq : info.max_freq;
	describe(&list, constraints, is_min, hardware);
	wc_freq_label(cpu, NULL, is_min, &list.audit.label);
	wc_qos_audit(census, &list);
	audit_clamp(census, &list, wc_policy_of(constraints), hardware);
}

static bool has_qos(struct device *dev)
{
	return !IS_ERR_OR_NULL(READ_ONCE(dev->power.qos));
}

static void audit_device(struct wc_census *census, struct device *dev)
{
	struct wc_qos_list list = { .audit.find_owner = find_device_owner, .data = dev };
	const struct dev_pm_qos *qos = READ_ONCE(dev->power.qos);
	int is_min;

	for (is_min = 0; is_min < 2 && !IS_ERR_OR_NULL(qos); is_min++) {
		describe(&list, &qos->freq, is_min, 0);
		wc_freq_label(-1, dev, is_min, &list.audit.label);
		wc_qos_audit(census, &list);
	}
}

void wc_freq_enumerate(struct wc_census *census)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		audit_policy(census, cpu, false);
		audit_policy(census, cpu, true);
	}
	wc_devices_audit(census, has_qos, audit_device);
	wc_managed_find_owners(census);
}
