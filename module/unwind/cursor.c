// SPDX-License-Identifier: GPL-2.0-only
/* Checks that the addresses which a walk reads are on a stack. */
#include <linux/sizes.h>

#include "../symbol/text.h"
#include "cursor.h"

/* No interrupt or exception stack is larger. */
#define WC_OTHER_STACK_MAX SZ_64K

bool wc_cursor_reach(struct wc_cursor *cursor, unsigned long addr, unsigned long size)
{
	if (wc_cursor_on_task_stack(addr)) {
		cursor->limit = wc_cursor_task_end();
		return wc_cursor_on_task_stack(addr + size - 1) &&
		       (addr >= cursor->sp || !wc_cursor_on_task_stack(cursor->sp));
	}
	if (wc_cursor_on_task_stack(cursor->sp) || addr - cursor->sp >= WC_OTHER_STACK_MAX ||
	    !wc_text_readable(addr, size))
		return false;
	cursor->limit = wc_cursor_page_limit(addr + size);
	return true;
}
