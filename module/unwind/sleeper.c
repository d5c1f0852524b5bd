// SPDX-License-Identifier: GPL-2.0-only
/*
 * Starts a walk from the registers that a task saved when it was switched out.
 * stack_trace_save_tsk() will not do: it drops every function that is marked __sched, so
 * it names other callers than a hook does, and kernels as late as 6.1 do not export it.
 */
#include <linux/sched.h>
#include <asm/switch_to.h>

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
