// SPDX-License-Identifier: GPL-2.0-only
/* The filters pid=, children, comm=, cpu= and if=. */
#include <linux/bitmap.h>
#include <linux/pid.h>
#include <linux/slab.h>

#include "../base/mutex.h"
#include "../cause/follow.h"
#include "../symbol/names.h"
#include "descendants.h"
#include "filter.h"

static __always_inline bool comm_passes(const struct wc_comm_filter *comm, const char *name)
{
	u64 head, tail;

	BUILD_BUG_ON(ARRAY_SIZE(comm->start) != 2);
	/* Two scalars, because a local array would give the function a stack canary. */
	memcpy(&head, name, sizeof(head));
	memcpy(&tail, name + sizeof(head), sizeof(tail));
	return (head & comm->mask[0]) == comm->start[0] &&
	       (tail & comm->mask[1]) == comm->start[1] &&
	       (!comm->glob || glob_match(comm->glob, name));
}

static __always_inline bool who_passes(const struct wc_filter *filter, pid_t pid, pid_t tgid,
				       const char *comm)
{
	if (filter->descendants) {
		if (!wc_descendants_has(filter->descendants, tgid))
			return false;
	} else if (filter->active & WC_OPT(PID) && tgid != filter->pid && pid != filter->pid) {
		return false;
	}
	return !(filter->active & WC_OPT(COMM)) || comm_passes(&filter->comm, comm);
}

static __always_inline bool cpu_passes(const struct wc_filter *filter, unsigned int cpu)
{
	return !filter->cpus || test_bit(cpu, filter->cpus);
}

bool wc_filter_passes_task(const struct wc_filter *filter, const struct task_struct *task)
{
	return who_passes(filter, task->pid, task->tgid, task->comm) &&
	       cpu_passes(filter, task_cpu(task));
}

/* This overwrites the cause in the hit's key. */
static noinline bool cause_passes(const struct wc_filter *filter, struct wc_hit *hit)
{
	struct wc_cause *cause = &hit->key.cause;

	return wc_cause_find(wc_hit_context(hit), cause) && cause->hops && cause->pid >= 0 &&
	       who_passes(filter, cause->pid, cause->tgid, cause->comm);
}

/* An interrupt is not the doing of the task that it broke into. */
static __always_inline bool doer_passes(const struct wc_filter *filter, struct wc_hit *hit)
{
	if (who_passes(filter, current->pid, current->tgid, current->comm) && !wc_hit_context(hit))
		return true;
	return wc_filter_has_cause(filter) && cause_passes(filter, hit);
}

bool wc_filter_passes(const struct wc_filter *filter, struct wc_hit *hit,
		      struct wc_hit_stats *stats)
{
	if ((filter->active & (WC_OPT(PID) | WC_OPT(COMM)) && !doer_passes(filter, hit)) ||
	    !cpu_passes(filter, raw_smp_processor_id())) {
		wc_hit_stats_add(stats, WC_HITS_FILTERED, 1);
		return false;
	}
	return wc_conditions_pass(filter->first, hit, stats, false, 0);
}

static void init_comm(struct wc_comm_filter *comm, const char *glob)
{
	size_t plain = strcspn(glob, WC_GLOB_CHARS "\\");
	/* With no wildcard the whole name must match, so compare the NUL too. */
	size_t len = min_t(size_t, plain + !glob[plain], sizeof(comm->start));

	memcpy(comm->start, glob, len);
	memset(comm->mask, 0xff, len);
	comm->glob = glob[plain] && strcmp(glob + plain, "*") ? glob : NULL;
}

static int init_cpus(struct wc_filter *filter, const char *list, struct wc_refusal *why)
{
	filter->cpus = bitmap_zalloc(nr_cpu_ids, GFP_KERNEL);
	if (!filter->cpus)
		return -ENOMEM;
	if (bitmap_parselist(list, filter->cpus, nr_cpu_ids) ||
	    bitmap_empty(filter->cpus, nr_cpu_ids))
		return wc_refuse(why, -EINVAL, "cpu= takes a list such as 0,2-3, of CPUs 0 to %u",
				 nr_cpu_ids - 1);
	return 0;
}

/* Translates @pid from the writer's pid namespace to the initial one. */
static pid_t global_pid(pid_t pid)
{
	pid_t global;

	rcu_read_lock();
	global = pid_nr(find_vpid(pid));
	rcu_read_unlock();
	return global ?: pid;
}

int wc_filter_init(struct wc_filter *filter, const struct wc_spec *spec, struct wc_refusal *why)
{
	struct wc_descendants *descendants;
	int err;

	lockdep_assert_held(&wc_mutex);
	filter->active = spec->given & WC_OPTS_TASK;
	filter->pid = global_pid(spec->pid);
	filter->conditions = kcalloc(spec->nr_tests, sizeof(*filter->conditions), GFP_KERNEL);
	if (!filter->conditions)
		return -ENOMEM;
	if (spec->comm)
		init_comm(&filter->comm, spec->comm);
	err = spec->cpus ? init_cpus(filter, spec->cpus, why) : 0;
	if (err || !wc_spec_has(spec, CHILDREN))
		return err;
	descendants = wc_descendants_new(filter->pid, why);
	if (IS_ERR(descendants))
		return PTR_ERR(descendants);
	filter->descendants = descendants;
	return 0;
}

int wc_filter_bind(struct wc_filter *filter, const struct wc_spec *spec, struct wc_tap *tap,
		   struct wc_refusal *why)
{
	int err = wc_conditions_bind(filter->conditions, spec, tap, why);
	unsigned int i, nr_late = 0;

	if (err || !spec->nr_tests)
		return err;
	for (i = 0; i < spec->nr_tests; i++)
		nr_late += wc_operand_is_late(&filter->conditions[i].operand);
	if (nr_late) {
		filter->late = filter->conditions;
		filter->has_early = nr_late < spec->nr_tests;
	} else {
		filter->first = filter->conditions;
		filter->active |= WC_OPT(IF);
	}
	return 0;
}

unsigned int wc_filter_gaps(const struct wc_filter *filter)
{
	return filter->descendants ? atomic_read(&filter->descendants->missed) : 0;
}

void wc_filter_stop(struct wc_filter *filter)
{
	lockdep_assert_held(&wc_mutex);
	wc_descendants_stop(filter->descendants);
}

void wc_filter_cleanup(struct wc_filter *filter)
{
	lockdep_assert_held(&wc_mutex);
	wc_descendants_free(filter->descendants);
	bitmap_free(filter->cpus);
	kfree(filter->conditions);
}
