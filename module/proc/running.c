// SPDX-License-Identifier: GPL-2.0-only
/*
 * running: the stack on each CPU now. Each CPU walks its own stack in an IPI, so no
 * task has to be stopped. The wait is bounded, in case a CPU has interrupts off.
 */
#include <linux/delay.h>
#include <linux/smp.h>

#include "../count/emit.h"
#include "row.h"

#define WC_ANSWER_MS 500

struct sample {
	call_single_data_t call;
	bool pending;		/* while set, the sampled CPU owns the other members */
	const char *state;
	pid_t pid;
	char comm[TASK_COMM_LEN];
	char stack[WC_STACK_SIZE];
};

/* Guarded by mutex. The samples are freed only at unload, as a late CPU may still write one. */
static DEFINE_MUTEX(mutex);
static struct sample *samples;

/*
 * x86 does not set get_irq_regs() for this IPI, so unwind through the interrupt and
 * drop its frames. Returns false if the interrupt came from user space. On the
 * reader's own CPU there is no interrupt, as take_sample() is called directly.
 */
static bool take_stack(struct wc_hit *hit, char *stack)
{
	struct wc_walk *walk = &hit->walk;
	unsigned int first;

	wc_walk_begin_slowly(walk, WC_WALK_MAX, true);
	if (!in_task() && !walk->boundary && walk->step == WC_STEP_END)
		return false;
	first = in_task() ? 0 : walk->boundary ?: walk->depth;
	walk->depth -= first;
	memmove(hit->key.frames, hit->key.frames + first, walk->depth * sizeof(*hit->key.frames));
	memmove(walk->scratch->unkept, walk->scratch->unkept + first,
		walk->depth * sizeof(*walk->scratch->unkept));
	if (wc_capture_finish(hit, 0, WC_MAX_DEPTH, false))
		memcpy(stack, hit->stack, wc_emit_spell_stack(hit, 0) + 1);
	return true;
}

static void take_sample(void *data)
{
	struct wc_hit *hit = wc_hit_enter();
	struct sample *sample = data;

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

static bool any_pending(void)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu)
		if (is_pending(cpu))
			return true;
	return false;
}

/* A CPU with an IPI still pending from an earlier read gets no new one: that answer will do. */
static void ask_all(void)
{
	/* Not jiffies: the CPU that is stuck may be the one that advances them. */
	ktime_t deadline = ktime_add_ms(ktime_get(), WC_ANSWER_MS);
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		struct sample *sample = &samples[cpu];

		if (is_pending(cpu))
			continue;
		sample->call.func = take_sample;
		sample->call.info = sample;
		sample->state = NULL;
		sample->pending = true;
		if (!cpu_online(cpu) || smp_call_function_single_async(cpu, &sample->call))
			sample->pending = false;
	}
	while (any_pending() && ktime_before(ktime_get(), deadline))
		usleep_range(100, 200);
}

static void show_sample(struct seq_file *file, unsigned int cpu)
{
	const struct sample *sample = &samples[cpu];

	if (is_pending(cpu)) {
		seq_printf(file, "cpu=%u state=unreachable\n", cpu);
	} else if (sample->state) {
		seq_printf(file, "cpu=%u", cpu);
		wc_show_task(file, sample->comm, sample->pid);
		seq_printf(file, " state=%s%s%s\n", sample->state,
			   sample->stack[0] ? " stack=" : "", sample->stack);
	}
}

static int show(struct seq_file *file)
{
	bool *asked = wc_proc_state(file);
	unsigned int cpu;
	int err = 0;

	mutex_lock(&mutex);
	if (!samples)
		samples = wc_table_alloc(nr_cpu_ids, sizeof(*samples));
	if (samples) {
		if (!*asked)
			ask_all();
		for_each_possible_cpu(cpu)
			show_sample(file, cpu);
		/* After an overflow seq_file calls show() again: reuse the same samples. */
		*asked = seq_has_overflowed(file);
	} else {
		err = -ENOMEM;
	}
	mutex_unlock(&mutex);
	return err;
}

void wc_running_cleanup(void)
{
	if (!samples)
		return;
	while (any_pending())
		msleep(20);
	wc_guard_synchronize();
	vfree(samples);
}

const struct wc_proc_file wc_running_file = {
	.name = "running",
	.show = show,
	.state_size = sizeof(bool),
};
