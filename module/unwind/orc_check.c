// SPDX-License-Identifier: GPL-2.0-only
/*
 * Compares our unwinding with stack_trace_save() on three stacks: that of the system call
 * which loads the module, one with a realigned frame, and an interrupt's, which includes
 * a switch of stacks.
 */
#include <linux/stacktrace.h>

#include "../compat/irq_work.h"
#include "orc_check.h"
#include "walk_state.h"

#define WC_CHECK_FRAMES 48

struct check {
	struct irq_work work;
	bool agrees;
};

static enum wc_step step_out(struct wc_cursor *cursor, enum wc_step how,
			     const struct pt_regs **regs)
{
	bool is_return = how == WC_STEP_RETURN;
	struct wc_site site = {
		.place = cursor->ip ^ (is_return ? WC_PLACE_RETURN : WC_PLACE_EXACT)
	};

	wc_rule_learn(&site.rule, cursor->ip, is_return, true);
	if (is_return && wc_cursor_step_fast(cursor, &site))
		return WC_STEP_RETURN;
	return wc_cursor_step(cursor, &site, regs);
}

static noinline bool this_stack_agrees(void)
{
	unsigned long ips[WC_CHECK_FRAMES];
	unsigned int count = stack_trace_save(ips, ARRAY_SIZE(ips), 0), i;
	enum wc_step step = WC_STEP_RETURN;
	const struct pt_regs *regs = NULL;
	struct wc_origin origin;
	struct wc_cursor *cursor = &origin.cursor;

	wc_origin_set_caller(&origin, __builtin_frame_address(0), _RET_IP_);
	wc_cursor_bound(cursor);
	/* Skip ips[0], which is in this function: the cursor starts at its caller. */
	for (i = 1; i < count && step < WC_STEP_END; i++) {
		/* function_graph or a kretprobe may have replaced this return address. */
		if (cursor->ip != ips[i] && step == WC_STEP_RETURN)
			cursor->ip = wc_cursor_recover(cursor);
		if (cursor->ip != ips[i])
			return false;
		step = step_out(cursor, step, &regs);
	}
	return i == count && (step == WC_STEP_END || count == ARRAY_SIZE(ips));
}

static noinline bool realigned_stack_agrees(void)
{
	bool agrees __aligned(64);

	agrees = this_stack_agrees();
	/* Keep the variable on the stack, which makes the compiler realign the frame. */
	barrier_data(&agrees);
	return agrees;
}

static void check_in_interrupt(struct irq_work *work)
{
	container_of(work, struct check, work)->agrees = this_stack_agrees();
}

bool wc_orc_agrees_with_kernel(void)
{
	struct check check = {};

	wc_compat_init_hard_irq_work(&check.work, check_in_interrupt);
	irq_work_queue(&check.work);
	irq_work_sync(&check.work);
	return this_stack_agrees() && realigned_stack_agrees() && check.agrees;
}
