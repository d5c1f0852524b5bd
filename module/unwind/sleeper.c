// SPDX-License-Identifier: GPL-2.0-only
/*
 * Starts a walk from the registers that a task saved when it was switched out.
 * stack_trace_save_tsk() will not do: it drops every function that is marked __sched, so
 * it names other callers than a hook does, and kernels as late as 6.1 do not export it.
 */
#include <linux/sched/signal.h>
#include <asm/switch_to.h>

#include "../compat/sched.h"
#include "../symbol/names.h"
#include "sleeper.h"
#include "walk.h"

static void set_origin(struct wc_origin *origin, struct task_struct *task)
{
#if defined(CONFIG_X86_64)
	struct inactive_task_frame *frame = (void *)task->thread.sp;

	wc_origin_set(origin, WC_FROM_SLEEPER, 0, wc_stack_word((unsigned long)&frame->ret_addr),
		      (unsigned long)(frame + 1), wc_stack_word((unsigned long)&frame->bp));
#elif defined(CONFIG_ARM64)
	wc_origin_set(origin, WC_FROM_SLEEPER, 0, thread_saved_pc(task), thread_saved_sp(task),
		      thread_saved_fp(task));
#endif
}

void wc_walk_from_sleeper(struct wc_walk *walk, struct task_struct *task)
{
	wc_origin_set(&walk->origin, WC_FROM_NOWHERE, 0, 0, 0, 0);
	if (!WC_OWN_UNWINDER)
		return;
	set_origin(&walk->origin, task);
	/* arm64 saves the registers one call further in, unless that call was inlined. */
	wc_walk_begin_slowly(walk, 1, false);
	if (walk->depth == 1 && walk->step == WC_STEP_RETURN &&
	    wc_name_is(wc_walk_name(walk, 0), "__switch_to"))
		walk->origin.cursor = walk->cursor;
}

static bool is_sleep_state(unsigned int state)
{
	return state != TASK_RUNNING && !(state & (TASK_WAKING | TASK_NEW | TASK_DEAD));
}

unsigned int wc_sleeper_state(struct task_struct *task)
{
	unsigned int state = wc_compat_task_state(task);

	lockdep_assert_held(&task->pi_lock);
	/* Read the state before on_rq, as a wakeup does. Pairs with __schedule()'s barrier. */
	smp_rmb();
	if (!is_sleep_state(state) || wc_compat_task_is_runnable(task))
		return TASK_RUNNING;
	wc_compat_wait_off_cpu(task);
	/* It may have run on since the first look, and only then gone to sleep or died. */
	state = wc_compat_task_state(task);
	return is_sleep_state(state) ? state : TASK_RUNNING;
}

/* Returns false if some task has the state of a sleeper and yet is runnable. */
static bool visit_all(wc_sleeper_visitor visit, void *data)
{
	struct task_struct *process, *task;
	bool is_sure = true;
	unsigned int state;

	rcu_read_lock();
	for_each_process_thread(process, task) {
		raw_spin_lock_irq(&task->pi_lock);
		state = wc_sleeper_state(task);
		if (state != TASK_RUNNING)
			visit(task, state, data);
		else if (is_sleep_state(wc_compat_task_state(task)))
			is_sure = false;
		raw_spin_unlock_irq(&task->pi_lock);
	}
	rcu_read_unlock();
	return is_sure;
}

void wc_sleepers_visit(wc_sleeper_visitor visit, void *data)
{
	if (visit_all(visit, data))
		return;
	/*
	 * Such a task is usually on its way to sleep. But a sleeper looks the same for the
	 * moment in which a CPU, with interrupts off, ends its delayed dequeue.
	 */
	wc_guard_synchronize();
	visit_all(visit, data);
}
