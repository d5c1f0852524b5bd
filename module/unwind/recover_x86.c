// SPDX-License-Identifier: GPL-2.0-only
/* Asks x86's unwinder for a return address that function_graph or a kretprobe has replaced. */
#include <asm/unwind.h>

#include "cursor.h"

/*
 * The ORC and frame pointer unwinders both treat ip 0 as a call through a NULL pointer,
 * and continue from the return address at sp. If that is a trampoline, they look the
 * original up by the address of its stack slot.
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
