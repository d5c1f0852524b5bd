/* SPDX-License-Identifier: GPL-2.0-only */
/* The cursor, which is a walk's position on the stack, and the ways to step it to the caller. */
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
	unsigned long sp;	/* the frames still to be walked on this stack lie at or above it */
	unsigned long fp;
	unsigned long limit;	/* memory from sp up to here is known to be readable */
};

/* The result of stepping out of a frame. */
enum wc_step {
	WC_STEP_RETURN,		/* ip is a return address */
	WC_STEP_EXACT,		/* ip is an instruction that has yet to run */
	WC_STEP_INTERRUPTED,	/* likewise, but interrupted: it did not call the previous frame */
	WC_STEP_END,		/* the stack has no more frames */
	WC_STEP_CUT,		/* the stack has more frames, but they cannot be reached */
};

/* A task's frames end at the pt_regs that were saved when it entered the kernel. */
static __always_inline unsigned long wc_cursor_task_end(void)
{
	return (unsigned long)task_pt_regs(current);
}

static __always_inline bool wc_cursor_on_task_stack(unsigned long addr)
{
	return addr - (unsigned long)task_stack_page(current) < THREAD_SIZE;
}

/*
 * The limit on an interrupt or exception stack. The bounds of those are not exported, so
 * trust only the rest of the page in which @end lies, less room for one frame record. This
 * limit is odd, so that no frame ends at it, as a task's last frame does at the task's limit.
 */
static __always_inline unsigned long wc_cursor_page_limit(unsigned long end)
{
	return PAGE_ALIGN(end) - WC_FRAME_RECORD + 1;
}

/*
 * Sets the limit; call it whenever sp has been set. Off the task's stack the limit is 0,
 * so that wc_cursor_reach() has to check the next read.
 */
static __always_inline void wc_cursor_bound(struct wc_cursor *cursor)
{
	cursor->limit = likely(wc_cursor_on_task_stack(cursor->sp)) ? wc_cursor_task_end() : 0;
}

/* Like wc_cursor_bound(), for the stack that we are running on: sp's page must be mapped. */
static __always_inline void wc_cursor_bound_own(struct wc_cursor *cursor)
{
	cursor->limit = wc_cursor_task_end();
	if (unlikely(!wc_cursor_on_task_stack(cursor->sp))) {
		/* Stop gcc computing both limits in every walk. */
		wc_keep_order();
		cursor->limit = wc_cursor_page_limit(cursor->sp);
	}
}

static __always_inline unsigned long wc_stack_word(unsigned long addr)
{
	/* KASAN and KMSAN would report reads of other functions' frames. */
	if (IS_ENABLED(CONFIG_KASAN) || IS_ENABLED(CONFIG_KMSAN))
		return READ_ONCE_NOCHECK(*(unsigned long *)addr);
	return *(unsigned long *)addr;
}

/**
 * wc_cursor_reach() - Check that memory can hold a frame that is still to be walked
 * @cursor: the cursor, whose limit is updated for the stack that @addr is on
 * @addr: the start of the memory
 * @size: its size in bytes
 *
 * Context: Any.
 * Return: true if the memory is readable, and plausibly further up the stack.
 */
bool wc_cursor_reach(struct wc_cursor *cursor, unsigned long addr, unsigned long size);

/**
 * wc_cursor_step() - Step out of a frame of any kind
 * @cursor: moved to the calling or interrupted frame
 * @site: the site for @cursor->ip
 * @regs: the registers that the last interrupt saved. ORC reads them if @site is the
 *	  interrupted instruction, and updates *@regs for the next step.
 *
 * Context: Any, on the stack being walked.
 * Return: What the new @cursor->ip is; or WC_STEP_END or WC_STEP_CUT.
 */
enum wc_step wc_cursor_step(struct wc_cursor *cursor, const struct wc_site *site,
			    const struct pt_regs **regs);

/**
 * wc_cursor_recover() - Find a return address that function_graph or a kretprobe replaced
 * @cursor: a cursor whose ip is the trampoline that replaced it
 *
 * Context: Any, on the stack being walked. x86-64 only.
 * Return: The original return address, or 0.
 */
unsigned long wc_cursor_recover(const struct wc_cursor *cursor);

/*
 * Each unwinder defines wc_cursor_step_fast(). It steps out of an ordinary frame to a
 * return address, or returns false and leaves the cursor unchanged.
 */
#if defined(WC_UNWIND_ORC)

/* Steps out of a frame that has no fixed size, if bp points to its frame record. */
static __always_inline bool wc_cursor_follow_bp(struct wc_cursor *cursor,
						const struct wc_rule *rule, unsigned long size)
{
	unsigned long end;

	if (size <= WC_RULE_OTHER)
		return false;
	wc_keep_order();
	if (unlikely(cursor->fp < cursor->sp))
		return false;
	wc_keep_order();
	if (unlikely(cursor->fp >= cursor->limit))
		return false;
	if (likely(size == WC_RULE_RECORD)) {
		cursor->sp = cursor->fp + WC_FRAME_RECORD;
	} else {
		end = cursor->fp + rule->offset;
		if (end < cursor->sp)
			return false;
		end = wc_stack_word(end);
		if (end <= cursor->fp || end > cursor->limit)
			return false;
		cursor->sp = end;
	}
	cursor->fp = wc_stack_word(cursor->fp);
	return true;
}

static __always_inline bool wc_cursor_step_fast(struct wc_cursor *cursor,
						const struct wc_site *site)
{
	unsigned long size;

	cursor->sp += site->rule.size;
	if (likely(cursor->sp <= cursor->limit)) {
		/*
		 * Load the caller's bp if the frame saved it, with no branch to mispredict.
		 * Otherwise this reads the word at sp, for which the limit leaves room.
		 */
		asm volatile("test %1, %1; cmovnz (%2,%1), %0" : "+r" (cursor->fp)
			     : "r" ((long)site->rule.bp_offset), "r" (cursor->sp) : "cc");
	} else {
		/* Read it again, or gcc keeps a copy of the old sp in every step. */
		size = READ_ONCE(site->rule.size);
		cursor->sp -= size;
		if (!wc_cursor_follow_bp(cursor, &site->rule, size))
			return false;
	}
	cursor->ip = wc_stack_word(cursor->sp - sizeof(long));
	return true;
}

/* After wc_cursor_step_fast() has failed: is this the task's outermost frame? */
static __always_inline bool wc_cursor_at_end(const struct wc_cursor *cursor)
{
	return cursor->sp == cursor->limit;
}

#elif defined(WC_UNWIND_FRAME)

static __always_inline void wc_cursor_pop(struct wc_cursor *cursor)
{
	unsigned long record = cursor->fp;

	/*
	 * Only wc_cursor_recover() on x86 needs sp to be the exact end of the record. On
	 * arm64 any address inside it will do, and an addition would make gcc split the
	 * paired load below.
	 */
	cursor->sp = IS_ENABLED(CONFIG_X86) ? record + WC_FRAME_RECORD : record | 1;
	wc_keep_order();
	cursor->fp = wc_stack_word(record);
	cursor->ip = wc_compat_strip_pac(wc_stack_word(record + sizeof(long)));
}

static __always_inline bool wc_cursor_step_fast(struct wc_cursor *cursor,
						const struct wc_site *site)
{
	/* A record that begins below the limit is readable, so checking fp is enough. */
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
