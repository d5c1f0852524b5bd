/* SPDX-License-Identifier: GPL-2.0-only */
/* A place on the stack, and the steps from it to the next frame. */
#ifndef WC_UNWIND_CURSOR_H
#define WC_UNWIND_CURSOR_H

#include <linux/sched/task_stack.h>

#include "../compat/regs.h"
#include "sites.h"

static inline const char *wc_unwinder_name(void)
{
	if (wc_rules_are_learned())
		return "orc";
	return __is_defined(WC_UNWIND_FRAME) ? "frame-pointer" : "kernel";
}

#define WC_OWN_UNWINDER (__is_defined(WC_UNWIND_ORC) || __is_defined(WC_UNWIND_FRAME))

#define WC_FRAME_RECORD (2 * sizeof(long))	/* the caller's fp, then the return address */

struct wc_cursor {
	unsigned long ip;
	unsigned long sp;	/* no frame that is yet to come lies below this on its stack */
	unsigned long fp;
	unsigned long limit;	/* from sp to here can be read */
};

enum wc_step {
	WC_STEP_RETURN,		/* ip is a return address */
	WC_STEP_EXACT,		/* ip is an instruction that has yet to run */
	WC_STEP_INTERRUPTED,	/* the same, and it called nothing that we have seen */
	WC_STEP_END,		/* the stack has no more frames */
	WC_STEP_CUT,		/* it has, and we cannot get to them */
};

/* The frames of a task end at the registers that it entered the kernel with. */
static __always_inline unsigned long wc_cursor_task_end(void)
{
	return (unsigned long)task_pt_regs(current);
}

static __always_inline bool wc_cursor_on_task_stack(unsigned long addr)
{
	return addr - (unsigned long)task_stack_page(current) < THREAD_SIZE;
}

/* Other stacks' bounds are not exported: go page by page, and leave room for a frame record. */
static __always_inline unsigned long wc_cursor_page_limit(unsigned long end)
{
	return PAGE_ALIGN(end) - WC_FRAME_RECORD;
}

/* Call whenever sp has been set. */
static __always_inline void wc_cursor_bound(struct wc_cursor *cursor)
{
	cursor->limit = likely(wc_cursor_on_task_stack(cursor->sp)) ? wc_cursor_task_end() : 0;
}

/* The same, for the stack that we are running on: the page of sp is known to be there. */
static __always_inline void wc_cursor_bound_own(struct wc_cursor *cursor)
{
	cursor->limit = likely(wc_cursor_on_task_stack(cursor->sp)) ? wc_cursor_task_end() :
			wc_cursor_page_limit(cursor->sp);
}

static __always_inline unsigned long wc_stack_word(unsigned long addr)
{
	/* A sanitizer would object to a look into other functions' frames. */
	if (IS_ENABLED(CONFIG_KASAN) || IS_ENABLED(CONFIG_KMSAN))
		return READ_ONCE_NOCHECK(*(unsigned long *)addr);
	return *(unsigned long *)addr;
}

/* May a frame that is yet to come lie in @size bytes at @addr? Moves the limit if so. */
bool wc_cursor_reach(struct wc_cursor *cursor, unsigned long addr, unsigned long size);

/*
 * In a hit. Steps out of any frame, at @site. *@regs is what the last interrupt
 * saved, if the site is the instruction that it interrupted.
 */
enum wc_step wc_cursor_step(struct wc_cursor *cursor, const struct wc_site *site,
			    const struct pt_regs **regs);

/* x86 only: the return address that a return hook's took the place of, or 0. */
unsigned long wc_cursor_recover(const struct wc_cursor *cursor);

/* wc_cursor_step_fast() steps out of a plain frame, to a return address, or does nothing. */
#if defined(WC_UNWIND_ORC)

static __always_inline bool wc_cursor_step_fast(struct wc_cursor *cursor, const struct wc_site *site)
{
	unsigned long end = cursor->sp + site->rule.size;

	if (likely(end <= cursor->limit)) {
		if (site->rule.bp_offset)
			cursor->fp = wc_stack_word(end + site->rule.bp_offset);
	} else {
		if (site->rule.size <= WC_RULE_OTHER)
			return false;
		if (unlikely(cursor->fp < cursor->sp) || unlikely(cursor->fp >= cursor->limit))
			return false;
		end = cursor->fp + site->rule.offset;
		if (site->rule.size == WC_RULE_REALIGNED) {
			if (end < cursor->sp)
				return false;
			end = wc_stack_word(end);
			if (end <= cursor->fp || end > cursor->limit)
				return false;
		}
		cursor->fp = wc_stack_word(cursor->fp);
	}
	cursor->sp = end;
	cursor->ip = wc_stack_word(end - sizeof(long));
	return true;
}

/* When wc_cursor_step_fast() has failed: is this the frame that came from user space? */
static __always_inline bool wc_cursor_at_end(const struct wc_cursor *cursor)
{
	return cursor->sp == wc_cursor_task_end();
}

#elif defined(WC_UNWIND_FRAME)

static __always_inline void wc_cursor_pop(struct wc_cursor *cursor)
{
	unsigned long record = cursor->fp;

	/* Only x86's recovery needs the very end. For a sum, gcc splits arm64's pair of loads. */
	cursor->sp = IS_ENABLED(CONFIG_X86) ? record + WC_FRAME_RECORD : record | 1;
	cursor->fp = wc_stack_word(record);
	cursor->ip = wc_compat_strip_pac(wc_stack_word(record + sizeof(long)));
}

static __always_inline bool wc_cursor_step_fast(struct wc_cursor *cursor, const struct wc_site *site)
{
	/* The limit is aligned, and is followed by more than a record. */
	if (unlikely(cursor->fp < cursor->sp || cursor->fp >= cursor->limit))
		return false;
	if (IS_ENABLED(CONFIG_X86) && unlikely(cursor->fp & 1))
		return false;
	wc_cursor_pop(cursor);
	return true;
}

static __always_inline bool wc_cursor_at_end(const struct wc_cursor *cursor)
{
	if (WC_IDLE_HAS_NO_REGS && is_idle_task(current))
		return !cursor->fp;
	return cursor->fp - wc_cursor_task_end() < sizeof(struct pt_regs) || !cursor->fp;
}

#else

static inline bool wc_cursor_step_fast(struct wc_cursor *cursor, const struct wc_site *site)
{
	return false;
}

static inline bool wc_cursor_at_end(const struct wc_cursor *cursor)
{
	return false;
}

#endif

#endif
