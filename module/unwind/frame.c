// SPDX-License-Identifier: GPL-2.0-only
/* Follows frame pointers, on arm64 and on x86-64. */
#include "cursor.h"

/* The registers that an interrupt saved, if the frame at @site is an interrupt's entry. */
static const struct pt_regs *saved_regs(const struct wc_cursor *cursor, const struct wc_site *site)
{
#ifdef CONFIG_ARM64
	if (site->flags & WC_SITE_ENTRY && wc_place_kind(site->place) == WC_PLACE_RETURN)
		return (struct pt_regs *)(cursor->fp - offsetof(struct pt_regs, stackframe));
#else
	if (cursor->fp & 1)
		return (struct pt_regs *)(cursor->fp - 1);
#endif
	return NULL;
}

enum wc_step __no_sanitize_address wc_cursor_step(struct wc_cursor *cursor,
						  const struct wc_site *site,
						  const struct pt_regs **regs)
{
	struct pt_regs *saved = (struct pt_regs *)saved_regs(cursor, site);

	if (wc_cursor_at_end(cursor))
		return WC_STEP_END;
	if (saved) {
		if (!wc_cursor_reach(cursor, (unsigned long)saved, sizeof(*saved)))
			return WC_STEP_CUT;
		/* A kernel thread's stack ends in registers that are all zero. */
		if (user_mode(saved) || !instruction_pointer(saved))
			return WC_STEP_END;
		cursor->ip = instruction_pointer(saved);
		cursor->sp = kernel_stack_pointer(saved);
		cursor->fp = frame_pointer(saved);
		wc_cursor_bound(cursor);
		return WC_STEP_INTERRUPTED;
	}
	if (!IS_ALIGNED(cursor->fp, sizeof(long)) ||
	    !wc_cursor_reach(cursor, cursor->fp, WC_FRAME_RECORD))
		return WC_STEP_CUT;
	/*
	 * Before 5.13, arm64 ends a stack with a zeroed record, whose return address may
	 * have been signed by pointer authentication.
	 */
	if (wc_compat_strip_pac(wc_stack_word(cursor->fp + sizeof(long))) ==
	    wc_compat_strip_pac(0UL))
		return WC_STEP_END;
	wc_cursor_pop(cursor);
	return WC_STEP_RETURN;
}
