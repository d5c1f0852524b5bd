// SPDX-License-Identifier: GPL-2.0-only
/* irqs-off and preempt-off: the longest sections on each CPU, and who began them. */
#include "../../compat/sched.h"
#include "../holds.h"

#define WC_DEFAULT_THRESHOLD_US	100
#define WC_SECTIONS_A_CPU	8

/* The watch's state is one of these for each CPU, touched only in that CPU's hits. */
struct section {
	struct wc_row *row;	/* the caller; NULL unless a section is open */
	u64 began;
	struct wc_task task;
};

static struct section *this_section(const struct wc_watch *watch)
{
	return raw_cpu_ptr((struct section __percpu *)watch->cpu_state);
}

/* A disable inside another hit lies within a section already, so it is not counted as lost. */
static void on_disable(void *tap, unsigned long ip, unsigned long parent_ip)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	struct wc_hit *hit = wc_hit_enter();
	struct section *section;

	if (!hit)
		return;
	section = this_section(watch);
	section->row = NULL;
	/* The idle loop waits with interrupts off, which delays nobody. */
	if (!(is_idle_task(current) && in_task()) && wc_watch_admits(watch, hit)) {
		wc_origin_set_caller(&hit->walk.origin, __builtin_frame_address(0), _RET_IP_);
		section->row = wc_watch_caller(watch, hit);
		section->task.pid = current->pid;
		memcpy(section->task.comm, current->comm, TASK_COMM_LEN);
		section->began = wc_now();
	}
	wc_hit_exit(hit);
}

static void end(struct wc_watch *watch, struct wc_hit *hit, const struct section *section)
{
	const struct wc_spec *spec = watch->entry.spec;
	u64 threshold = wc_spec_has(spec, THRESHOLD) ? spec->threshold_us : WC_DEFAULT_THRESHOLD_US;
	struct wc_change change = {
		.object = raw_smp_processor_id(),
		.value = wc_elapsed(section->began, wc_now()),
		.task = &section->task,
	};

	if (change.value < threshold * NSEC_PER_USEC)
		return;
	change.row = wc_watch_recall(watch, hit, section->row);
	wc_holds_section(watch, hit, &change, WC_SECTIONS_A_CPU);
}

static void finish(struct wc_watch *watch)
{
	struct wc_hit *hit = wc_hit_enter();
	struct section *section;

	if (!hit)
		return;
	section = this_section(watch);
	if (section->row)
		end(watch, hit, section);
	section->row = NULL;
	wc_hit_exit(hit);
}

static void on_enable(void *tap, unsigned long ip, unsigned long parent_ip)
{
	finish(wc_tap_watch(tap));
}

/* Preemption stays off while a CPU is idle, so end the section on the switch to the idle task. */
static void on_switch(void *tap, WC_SWITCH_PARAMS)
{
	if (is_idle_task(next))
		finish(wc_tap_watch(tap));
}

static const struct wc_watch_hook irqs_hooks[] = {
	{ ":irq_enable", on_enable },
	{ ":irq_disable", on_disable },
};

static const struct wc_watch_hook preempt_hooks[] = {
	{ ":preempt_enable", on_enable },
	{ ":sched_switch", on_switch },
	{ ":preempt_disable", on_disable },
};

static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	watch->cpu_state = alloc_percpu(struct section);
	return watch->cpu_state ? 0 : -ENOMEM;
}

static void cleanup(struct wc_watch *watch)
{
	free_percpu(watch->cpu_state);
}

static void name_object(const struct wc_hold *hold, char name[WC_OBJECT_NAME_SIZE])
{
	snprintf(name, WC_OBJECT_NAME_SIZE, "cpu%llu", hold->object);
}

#define SECTION_WATCH							\
	.shape = WC_SHAPE_LONGEST,					\
	.size = (WC_SECTIONS_A_CPU + 1) * 1024,				\
	.options = WC_OPTS_TASK | WC_OPT(THRESHOLD),			\
	.skip = WC_NAMES("trace_hardirqs_off*", "trace_irq_disable*", "trace_preempt_*", \
			 "preempt_count_add", "preempt_latency_start", "_raw_*lock*", \
			 "__raw_*lock*", "__local_bh_disable_ip", "local_bh_disable"),	\
	.prepare = prepare,						\
	.cleanup = cleanup,						\
	.name_object = name_object

const struct wc_watch_type wc_irqs_off_watch = {
	.missing = IS_ENABLED(CONFIG_TRACE_IRQFLAGS) ? NULL :
		   "the preemptirq tracepoints, which come with CONFIG_IRQSOFF_TRACER",
	WC_WATCH_HOOKS(irqs_hooks),
	SECTION_WATCH,
};

const struct wc_watch_type wc_preempt_off_watch = {
	.missing = IS_ENABLED(CONFIG_TRACE_PREEMPT_TOGGLE) ? NULL :
		   "the preemptirq tracepoints, which come with CONFIG_PREEMPT_TRACER",
	WC_WATCH_HOOKS(preempt_hooks),
	SECTION_WATCH,
};
