// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each CPU walks its own stack in an IPI, so no task has to be stopped. The wait is
 * bounded, in case a CPU has interrupts off.
 */
#include <linux/delay.h>

#include "capture.h"
#include "emit.h"
#include "samples.h"

#define WC_ANSWER_MS 500

DEFINE_MUTEX(wc_samples_mutex);

/* Guarded by wc_samples_mutex. Freed only at unload, as a late CPU may still write one. */
static struct wc_sample *samples;

void wc_samples_spell(struct wc_hit *hit, unsigned int first, char stack[WC_STACK_SIZE])
{
	struct wc_walk *walk = &hit->walk;

	walk->depth -= first;
	memmove(hit->key.frames, hit->key.frames + first, walk->depth * sizeof(*hit->key.frames));
	memmove(walk->scratch->unkept, walk->scratch->unkept + first,
		walk->depth * sizeof(*walk->scratch->unkept));
	stack[0] = '\0';
	if (wc_capture_finish(hit, 0, WC_MAX_DEPTH, false))
		memcpy(stack, hit->stack, wc_emit_spell_stack(hit, 0) + 1);
}

/*
 * x86 does not set get_irq_regs() for this IPI, so unwind through the interrupt and
 * drop its frames. Returns false if the interrupt came from user space. On the
 * reader's own CPU there is no interrupt, as take_sample() is called directly.
 */
static bool take_stack(struct wc_hit *hit, char *stack)
{
	struct wc_walk *walk = &hit->walk;

	wc_walk_begin_slowly(walk, WC_WALK_MAX, true);
	if (!in_task() && !walk->boundary && walk->step == WC_STEP_END)
		return false;
	wc_samples_spell(hit, in_task() ? 0 : walk->boundary ?: walk->depth, stack);
	return true;
}

static void take_sample(void *data)
{
	struct wc_hit *hit = wc_hit_enter();
	struct wc_sample *sample = data;

	sample->pid = current->pid;
	memcpy(sample->comm, current->comm, TASK_COMM_LEN);
	sample->stack[0] = '\0';
	wc_origin_set_caller(&hit->walk.origin, __builtin_frame_address(0), _RET_IP_);
	if (is_idle_task(current) && !softirq_count())
		sample->state = "idle";
	else
		sample->state = take_stack(hit, sample->stack) ? "kernel" : "user";
	wc_hit_exit(hit);
	/* Pairs with is_pending(). */
	smp_store_release(&sample->pending, false);
}

static bool is_pending(unsigned int cpu)
{
	/* Pairs with take_sample(). */
	return smp_load_acquire(&samples[cpu].pending);
}

static bool any_pending(const struct cpumask *cpus)
{
	unsigned int cpu;

	for_each_cpu(cpu, cpus)
		if (is_pending(cpu))
			return true;
	return false;
}

int wc_samples_take(const struct cpumask *cpus)
{
	/* Not jiffies: the CPU that is stuck may be the one that advances them. */
	ktime_t deadline = ktime_add_ms(ktime_get(), WC_ANSWER_MS);
	unsigned int cpu;

	lockdep_assert_held(&wc_samples_mutex);
	if (!samples)
		samples = wc_table_alloc(nr_cpu_ids, sizeof(*samples));
	if (!samples)
		return -ENOMEM;
	for_each_cpu(cpu, cpus) {
		struct wc_sample *sample = &samples[cpu];

		if (is_pending(cpu))
			continue;
		sample->call.func = take_sample;
		sample->call.info = sample;
		sample->state = NULL;
		sample->pending = true;
		if (!cpu_online(cpu) || smp_call_function_single_async(cpu, &sample->call))
			sample->pending = false;
	}
	while (any_pending(cpus) && ktime_before(ktime_get(), deadline))
		usleep_range(100, 200);
	return 0;
}

bool wc_samples_is_late(unsigned int cpu)
{
	lockdep_assert_held(&wc_samples_mutex);
	return samples && is_pending(cpu);
}

const struct wc_sample *wc_samples_of(unsigned int cpu)
{
	return samples && !wc_samples_is_late(cpu) && samples[cpu].state ? &samples[cpu] : NULL;
}

void wc_samples_cleanup(void)
{
	if (!samples)
		return;
	while (any_pending(cpu_possible_mask))
		msleep(20);
	wc_guard_synchronize();
	vfree(samples);
}
