// SPDX-License-Identifier: GPL-2.0-only
/* irqs-off and preempt-off: the longest sections on each CPU, and who is responsible for each. */
#include "../../compat/handlers.h"
#include "../../compat/sched.h"
#include "../holds.h"
#include "handlers.h"

#define WC_DEFAULT_THRESHOLD_US	100
#define WC_SECTIONS_A_CPU	8
/* An interrupt's entry code turns interrupts off within this many frames of what it interrupted. */
#define WC_ENTRY_FRAMES		8

/* The watch's state is one of these for each CPU, touched only in that CPU's hits. */
struct section {
	struct wc_row *row;	/* who began it; NULL unless a section is open */
	u64 began;
	struct wc_task task;
	bool is_handler;	/* a handler on an idle CPU began it, and ends it by returning */
	struct wc_handlers handlers;
};

static const struct wc_task no_task = { .pid = WC_NO_TASK, .tgid = WC_NO_TASK };

static struct section *this_section(const struct wc_watch *watch)
{
	return raw_cpu_ptr((struct section __percpu *)watch->cpu_state);
}

static u64 threshold(const struct wc_watch *watch)
{
	const struct wc_spec *spec = watch->entry.spec;
	u64 us = wc_spec_has(spec, THRESHOLD) ? spec->threshold_us : WC_DEFAULT_THRESHOLD_US;

	return us * NSEC_PER_USEC;
}

static __always_inline void begin(struct wc_watch *watch, struct wc_hit *hit,
				  struct section *section, bool is_handler)
{
	if (!wc_watch_admits(watch, hit))
		return;
	section->row = wc_watch_caller(watch, hit);
	section->is_handler = is_handler;
	if (in_task() && !is_idle_task(current))
		wc_task_set(&section->task, current);
	else
		section->task = no_task;
	wc_handlers_reset(&section->handlers);
	section->began = wc_now();
}

static bool is_interrupt_entry(const struct wc_row *row)
{
	static const char * const entries[] = {
		"sysvec_", "common_interrupt", "el0_interrupt", "el1_interrupt", "__el1_irq",
	};
	const char *caller = wc_watch_symbol(row);
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(entries); i++)
		if (!strncmp(caller, entries[i], strlen(entries[i])))
			return true;
	return false;
}

/*
 * An interrupt's entry code reports before it raises the preempt count, so its section
 * looks like the interrupted task's. Makes it the interrupt's; or returns false if only
 * some tasks are watched.
 */
static bool blame_interrupt(struct wc_watch *watch, struct wc_hit *hit, struct wc_change *change)
{
	struct wc_key *key = &hit->key;

	wc_watch_recall(watch, hit, change->row);
	wc_key_set_interrupt(key, WC_IN_HARDIRQ, key->caller);
	change->row = wc_counts_row(hit, watch->entry.tally, WC_KEY_PAIR(comm), key->depth);
	change->task = &no_task;
	return !(watch->entry.filter.active & (WC_OPT(PID) | WC_OPT(COMM)));
}

static void end(struct wc_watch *watch, struct wc_hit *hit, struct section *section)
{
	struct wc_change change = {
		.object = raw_smp_processor_id(),
		.value = wc_elapsed(section->began, wc_now()),
		.row = section->row,
		.task = &section->task,
	};

	section->row = NULL;
	if (change.value < threshold(watch))
		return;
	if (is_interrupt_entry(change.row) && !blame_interrupt(watch, hit, &change))
		return;
	/* Whoever began the section is not to blame for a handler that took most of it. */
	if (section->handlers.longest > change.value / 2) {
		change.row = section->handlers.row;
		change.task = &no_task;
	}
	wc_watch_recall(watch, hit, change.row);
	wc_holds_section(watch, hit, &change, WC_SECTIONS_A_CPU);
}

/*
 * The idle loop waits with interrupts off, which delays nobody. An interrupt's entry code
 * reports before it raises the preempt count, so only the stack tells it from the loop.
 */
static bool is_idle_loop(struct wc_hit *hit)
{
	if (!is_idle_task(current) || !in_task())
		return false;
	wc_walk_begin(&hit->walk, hit->key.frames, WC_ENTRY_FRAMES, false);
	return !hit->walk.boundary;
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
	wc_origin_set_caller(&hit->walk.origin, __builtin_frame_address(0), _RET_IP_);
	if (!is_idle_loop(hit))
		begin(watch, hit, section, false);
	wc_hit_exit(hit);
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

/*
 * An idle CPU always has preemption off, and may seem to have interrupts off while it
 * waits. Then no tracepoint marks a section around the handler, so the handler is one.
 */
static void enter_handler(struct wc_watch *watch, struct wc_hit *hit, const void *function)
{
	struct section *section = this_section(watch);

	if (!section->row && is_idle_task(current) &&
	    (watch->type == &wc_preempt_off_watch ||
	     raw_irqs_disabled_flags(hit->walk.guard.irq_flags)))
		begin(watch, hit, section, true);
	if (section->row)
		wc_handlers_enter(&section->handlers, function);
}

static void exit_handler(struct wc_watch *watch, struct wc_hit *hit)
{
	struct section *section = this_section(watch);

	if (!section->row || !section->handlers.depth)
		return;
	wc_handlers_exit(&section->handlers, watch, hit, threshold(watch) / 2);
	if (section->is_handler && !section->handlers.depth)
		end(watch, hit, section);
}

/* An NMI may have interrupted a change to the section, so its handlers are not timed. */
#define DEFINE_HANDLER_PROBE(name, work, ...)					\
static void name(void *tap, __VA_ARGS__)					\
{										\
	struct wc_watch *watch = wc_tap_watch(tap);				\
	struct wc_hit *hit = in_nmi() ? NULL : wc_tap_enter(tap);		\
										\
	if (hit) {								\
		work;								\
		wc_hit_exit(hit);						\
	}									\
}

#define ON_ENTRY(name, function, ...) \
	DEFINE_HANDLER_PROBE(on_##name##_entry, enter_handler(watch, hit, function), __VA_ARGS__)
#define ON_EXIT(name, ...) \
	DEFINE_HANDLER_PROBE(on_##name##_exit, exit_handler(watch, hit), __VA_ARGS__)

ON_ENTRY(irq, action->handler, int irq, struct irqaction *action)
ON_EXIT(irq, int irq, struct irqaction *action, int result)
ON_ENTRY(hrtimer, ACCESS_PRIVATE(timer, function), WC_HRTIMER_ENTRY_PARAMS)
ON_EXIT(hrtimer, struct hrtimer *timer)
ON_ENTRY(call, function, smp_call_func_t function, call_single_data_t *data)
ON_EXIT(call, smp_call_func_t function, call_single_data_t *data)
ON_ENTRY(softirq, NULL, unsigned int number)
ON_EXIT(softirq, unsigned int number)
ON_ENTRY(timer, timer->function, struct timer_list *timer, unsigned long now)
ON_EXIT(timer, struct timer_list *timer)

#define HARDIRQ_HOOKS							\
	{ ":irq_handler_exit", on_irq_exit },				\
	{ ":hrtimer_expire_exit", on_hrtimer_exit },			\
	{ ":csd_function_exit", on_call_exit, .optional = true },	\
	{ ":irq_handler_entry", on_irq_entry },				\
	{ ":hrtimer_expire_entry", on_hrtimer_entry },			\
	{ ":csd_function_entry", on_call_entry, .optional = true }

static const struct wc_watch_hook irqs_hooks[] = {
	{ ":irq_enable", on_enable },
	HARDIRQ_HOOKS,
	{ ":irq_disable", on_disable },
};

static const struct wc_watch_hook preempt_hooks[] = {
	{ ":preempt_enable", on_enable },
	{ ":sched_switch", on_switch },
	{ ":softirq_exit", on_softirq_exit },
	{ ":timer_expire_exit", on_timer_exit },
	HARDIRQ_HOOKS,
	{ ":timer_expire_entry", on_timer_entry },
	{ ":softirq_entry", on_softirq_entry },
	{ ":preempt_disable", on_disable },
};

static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	check_trace_callback_type_irq_handler_entry(on_irq_entry);
	check_trace_callback_type_irq_handler_exit(on_irq_exit);
	check_trace_callback_type_hrtimer_expire_entry(on_hrtimer_entry);
	check_trace_callback_type_hrtimer_expire_exit(on_hrtimer_exit);
	check_trace_callback_type_csd_function_entry(on_call_entry);
	check_trace_callback_type_csd_function_exit(on_call_exit);
	check_trace_callback_type_softirq_entry(on_softirq_entry);
	check_trace_callback_type_softirq_exit(on_softirq_exit);
	check_trace_callback_type_timer_expire_entry(on_timer_entry);
	check_trace_callback_type_timer_expire_exit(on_timer_exit);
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
	.skip = wc_plumbing_sections,					\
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
