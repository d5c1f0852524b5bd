// SPDX-License-Identifier: GPL-2.0-only
/*
 * Hooks a tracepoint with a perf counter on each CPU. The kernel's own probe
 * then takes the tracepoint's arguments, so its prototype satisfies CFI, and perf
 * passes the event's record to the overflow handler.
 *
 * perf counts none of the hits that it does not pass on, so each way to miss one is detected
 * outside the hit: a CPU that comes or goes, a BPF program, and an event that can nest.
 */
#include <linux/cpu.h>
#include <linux/perf_event.h>
#include <linux/slab.h>
#include <linux/trace_events.h>

#include "bpf_sentinel.h"
#include "events.h"
#include "perf.h"

/* gcc may realign a frame by up to this much, leaving a copy of the return address below. */
#define WC_REALIGN_WORDS 10

struct wc_counters {
	struct list_head node;
	struct wc_tap *tap;
	const struct module *pins;	/* the event's module, which perf holds a reference to */
	u64 event_id;
	bool can_nest;
	unsigned int hotplugs_before;	/* hotplugs before the first that is one of its gaps */
	struct wc_bpf_watcher bpf;
	struct rcu_head rcu;
	struct perf_event *on[];	/* by CPU */
};

/*
 * A counter stops for good when its CPU goes offline. Creating a new one takes locks
 * that are held across CPU hotplug, so the hotplug callback leaves that to a work item.
 * The work item takes counters_mutex, which is never held across hotplug.
 */
static DEFINE_MUTEX(counters_mutex);
static LIST_HEAD(all_counters);
static int hotplug_state;	/* under wc_mutex; 0 if there are no counters */
/* Each is a gap: a CPU runs for a while before it has its counter, and after it has lost it. */
static atomic_t hotplugs;

/*
 * perf drops a hit that comes while it handles another in the same context. These events can:
 * an interrupt fires them before or after it counts as one, or perf or a hit of ours does.
 */
static const char * const nesting_events[] = {
	"preemptirq:", "rcu:", "context_tracking:", "lock:", "nmi:", "ipi:", "msr:",
	"exceptions:page_fault_kernel",
#ifdef CONFIG_PREEMPT_RT
	/* Every interrupt that raises a softirq wakes its thread on the way out. */
	"sched:sched_wak", "sched:sched_stat_",
#endif
};

static bool can_nest(const char *target)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(nesting_events); i++)
		if (str_has_prefix(target, nesting_events[i]))
			return true;
	return false;
}

/* Is the frame record at @record at the top of its function's frame, with no realignment? */
static __always_inline bool is_plain_record(unsigned long record, unsigned long ret)
{
	unsigned int i;

	if (wc_compat_strip_pac(wc_stack_word(record + sizeof(long))) != ret)
		return false;
	if (!__is_defined(WC_UNWIND_ORC))
		return true;
	if (offset_in_page(record) > PAGE_SIZE - (2 + WC_REALIGN_WORDS) * sizeof(long) &&
	    !wc_cursor_on_task_stack(record))
		return false;
	for (i = 2; i < 2 + WC_REALIGN_WORDS; i++)
		if (unlikely(wc_stack_word(record + i * sizeof(long)) == ret))
			return false;
	return true;
}

/* @regs give the frame and the return address of the kernel's probe. */
static void on_overflow(struct perf_event *counter, struct perf_sample_data *sample,
			struct pt_regs *regs)
{
	struct wc_tap *tap = counter->overflow_handler_context;
	unsigned long ret = instruction_pointer(regs), record = wc_compat_perf_record(regs);
	struct wc_hit *hit = wc_tap_enter(tap);

	if (unlikely(!hit))
		return;
	hit->data = sample->raw->frag.data;
	if (unlikely(user_mode(regs)))
		hit->walk.origin.kind = WC_FROM_NOWHERE;
	else if (likely(record && is_plain_record(record, ret)))
		wc_origin_set_caller(&hit->walk.origin, (void *)record, ret);
	else
		wc_walk_rebase(&hit->walk, ret);
	tap->hit(tap, hit);
	wc_hit_exit(hit);
}

static bool is_active(const struct perf_event *counter)
{
	return counter && READ_ONCE(counter->state) == PERF_EVENT_STATE_ACTIVE;
}

/*
 * Gives @cpu a new counter, unless it has an active one. The old counter is released
 * last, because perf unregisters a trace event whose last counter has gone.
 */
static int renew(struct wc_counters *counters, unsigned int cpu)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_TRACEPOINT,
		.size = sizeof(attr),
		.config = counters->event_id,
		.sample_period = 1,
		/* With the period in the sample, the counter is never throttled. */
		.sample_type = PERF_SAMPLE_RAW | PERF_SAMPLE_PERIOD,
		.pinned = 1,
	};
	struct perf_event *old = counters->on[cpu], *counter;

	if (is_active(old))
		return 0;
	counter = perf_event_create_kernel_counter(&attr, cpu, NULL, on_overflow, counters->tap);
	if (IS_ERR(counter))
		return PTR_ERR(counter);
	counters->on[cpu] = counter;
	if (old)
		perf_event_release_kernel(old);
	return 0;
}

/*
 * Under counters_mutex. -ENODEV means that the CPU has just gone offline, which is
 * no failure: on_cpu_online() runs when it is back.
 */
static int renew_all(struct wc_counters *counters)
{
	unsigned int cpu;
	int err;

	for_each_online_cpu(cpu) {
		err = renew(counters, cpu);
		if (err && err != -ENODEV)
			return err;
	}
	return 0;
}

static void renew_after_hotplug(struct work_struct *work)
{
	struct wc_counters *counters;

	mutex_lock(&counters_mutex);
	list_for_each_entry(counters, &all_counters, node)
		if (renew_all(counters))
			pr_warn("%s no longer counts on every CPU\n", counters->tap->target);
	mutex_unlock(&counters_mutex);
}

static DECLARE_WORK(hotplug_work, renew_after_hotplug);

static int on_cpu_online(unsigned int cpu)
{
	atomic_inc(&hotplugs);
	queue_work(system_highpri_wq, &hotplug_work);
	return 0;
}

static int on_cpu_offline(unsigned int cpu)
{
	atomic_inc(&hotplugs);
	return 0;
}

static int attach(struct wc_tap *tap, struct wc_refusal *why)
{
	struct wc_counters *counters;
	struct wc_event event;
	int err;

	err = wc_event_find(tap->target, &event, why);
	if (err)
		return err;
	if (!event.call)
		return wc_refuse(why, -EOPNOTSUPP,
				 "under CFI a tracepoint needs an event, as SYSTEM:NAME");
	if (!hotplug_state) {
		err = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, KBUILD_MODNAME ":online",
						on_cpu_online, on_cpu_offline);
		if (err < 0)
			return wc_refuse(why, err, "no CPU hotplug state is free");
		hotplug_state = err;
	}
	counters = kzalloc(struct_size(counters, on, nr_cpu_ids), GFP_KERNEL);
	if (!counters)
		return -ENOMEM;
	counters->tap = tap;
	counters->pins = event.module ? event.module->mod : NULL;
	counters->event_id = event.call->event.type;
	counters->can_nest = can_nest(tap->target);
	wc_bpf_watch(&counters->bpf, event.call);
	tap->state = counters;

	mutex_lock(&counters_mutex);
	list_add(&counters->node, &all_counters);
	err = renew_all(counters);
	mutex_unlock(&counters_mutex);
	return err ? wc_refuse(why, err, "perf refused a counter on %s", tap->target) : 0;
}

static void detach(struct wc_tap *tap)
{
	struct wc_counters *counters = tap->state;
	unsigned int cpu;

	if (counters) {
		mutex_lock(&counters_mutex);
		list_del(&counters->node);
		mutex_unlock(&counters_mutex);
		for_each_possible_cpu(cpu)
			if (counters->on[cpu])
				perf_event_release_kernel(counters->on[cpu]);
		wc_bpf_unwatch(&counters->bpf);
		kfree_rcu(counters, rcu);
		tap->state = NULL;
	}
	if (hotplug_state && list_empty(&all_counters)) {
		cpuhp_remove_state_nocalls(hotplug_state);
		cancel_work_sync(&hotplug_work);
		hotplug_state = 0;
	}
}

/* The counters pin the event's module, so it can only be going because its init failed. */
static bool going(struct wc_tap *tap, const struct wc_module *module)
{
	const struct wc_counters *counters = tap->state;

	if (!counters || counters->pins != module->mod)
		return false;
	detach(tap);
	return true;
}

/* A CPU that still waits for its counter is the first gap. */
static void restart(struct wc_tap *tap)
{
	struct wc_counters *counters = tap->state;
	bool is_blind = false;
	unsigned int cpu;

	if (!counters)
		return;
	wc_bpf_restart(&counters->bpf);
	mutex_lock(&counters_mutex);
	cpus_read_lock();
	for_each_online_cpu(cpu)
		is_blind |= !is_active(counters->on[cpu]);
	counters->hotplugs_before = atomic_read(&hotplugs) - is_blind;
	cpus_read_unlock();
	mutex_unlock(&counters_mutex);
}

static void status(const struct wc_tap *tap, struct wc_tap_status *status)
{
	const struct wc_counters *counters = tap->state;
	unsigned int cpu;

	status->hooks |= WC_HOOK_PERF;
	if (!counters)
		return;
	status->attached++;
	for_each_possible_cpu(cpu)
		status->nr_pins += counters->pins && READ_ONCE(counters->on[cpu]);
	status->pins = counters->pins ?: status->pins;
	status->gaps = max(status->gaps, atomic_read(&hotplugs) - counters->hotplugs_before);
	status->may_hide |= counters->can_nest || wc_bpf_may_have_run(&counters->bpf);
}

const struct wc_hook wc_perf_hook = {
	.attach = attach,
	.detach = detach,
	.going = going,
	.restart = restart,
	.status = status,
};
