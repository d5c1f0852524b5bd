// SPDX-License-Identifier: GPL-2.0-only
/* Asks x86's unwinder what function_graph or a kretprobe has hidden. */
#include <asm/unwind.h>

#include "cursor.h"

/*
 * Both of its unwinders take ip 0 for a call through a NULL pointer, and go on
 * from the return address at sp, which they look up by the place that it lies in.
 */
unsigned long wc_cursor_recover(const struct wc_cursor *cursor)
{
	struct pt_regs regs = {
		.sp = cursor->sp - sizeof(long),
		.bp = cursor->sp,
		.cs = __KERNEL_CS,
	};
	struct unwind_state state;

	unwind_start(&state, current, &regs, (unsigned long *)regs.sp);
	return unwind_get_return_address(&state);
}
