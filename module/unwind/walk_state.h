/* SPDX-License-Identifier: GPL-2.0-only */
/* The state of a walk up the stack, and the origin from which it begins. */
#ifndef WC_UNWIND_WALK_STATE_H
#define WC_UNWIND_WALK_STATE_H

#include "../../trace/abi.h"
#include "../base/context.h"
#include "../base/guard.h"
#include "cursor.h"

/* The most frames in a walk. The search for a caller that skip= does not match ends here. */
#define WC_WALK_MAX	128
/* Beyond that, room for a tail call's extra frame and for the padding that ends a key. */
#define WC_WALK_ROOM	(WC_WALK_MAX + 8)

enum wc_origin_kind {
	WC_FROM_FTRACE,		/* a function's entry; the cursor is at its caller */
	WC_FROM_KPROBE,		/* a function's entry, by way of a breakpoint */
	WC_FROM_TRACEPOINT,	/* the cursor is at the tracepoint, or in its iterator */
	WC_FROM_SLEEPER,	/* the cursor is in the scheduler, on another task's stack */
	WC_FROM_NOWHERE,	/* unknown: the walk is cut at once */
};

/* Where walks begin. The hook sets it once in each hit, except for cursor.limit. */
struct wc_origin {
	enum wc_origin_kind kind;
	unsigned long function;		/* the function that was entered, or 0 */
	struct wc_cursor cursor;
};

/* The result of stack_trace_save(), for kernel.c. */
struct wc_saved_stack {
	unsigned int next, count;
	unsigned long ips[IS_ENABLED(CONFIG_X86_64) ? 1 : WC_WALK_MAX + 32];
};

/* For a walk's slow paths. It is large, so it is kept apart from what every walk touches. */
struct wc_walk_scratch {
	struct wc_saved_stack saved;
	u64 unkept[WC_WALK_ROOM];	/* by level: the place of each WC_SYMBOL_UNKEPT frame */
	struct wc_site_scratch sites;
};

struct wc_walk {
	struct wc_guard guard;	/* the hit that holds this guard owns the walk */
	struct wc_site_table sites;
	u32 *frames;		/* the result: room for WC_WALK_ROOM symbol ids */
	struct wc_origin origin;
	struct wc_cursor cursor;
	unsigned long inner;	/* the start of the last frame's function; 0 if unsure */
	unsigned long depth;	/* frames so far */
	u8 detours;		/* frames dropped or retried; limited, so that no walk loops */
	u8 step;		/* enum wc_step: how the cursor got to where it is */
	u8 boundary;		/* level of the first interrupted frame, or 0 */
	u8 resume;		/* level of the latest interrupted frame, or 0 */
	u8 dispatcher;		/* level of the first frame that ran a callback, or 0 */
	bool from_saved;	/* frames come from the kernel's unwinder */
	bool unwrapping;	/* the last frame was a BPF trampoline's */
	u8 tail_work;		/* work spent on tail call searches */
	const struct pt_regs *regs;	/* valid at an interrupted instruction */
	unsigned long callback;	/* the start of the function that @dispatcher ran */
	struct wc_walk_scratch *scratch;
};

static __always_inline void wc_origin_set(struct wc_origin *origin, enum wc_origin_kind kind,
					  unsigned long function, unsigned long ip,
					  unsigned long sp, unsigned long fp)
{
	origin->kind = kind;
	origin->function = function;
	origin->cursor.ip = wc_compat_strip_pac(ip);
	origin->cursor.sp = sp;
	origin->cursor.fp = fp;
}

/* Sets the origin to the caller of the function whose frame record is at @record. */
static __always_inline void wc_origin_set_caller(struct wc_origin *origin, void *record,
						 unsigned long ret)
{
	unsigned long addr = (unsigned long)record;

	wc_origin_set(origin, WC_FROM_TRACEPOINT, 0, ret, addr + 2 * sizeof(long),
		      wc_stack_word(addr));
}

/* In a hit. The context of the code that was hit. */
static __always_inline enum wc_context wc_origin_context(const struct wc_origin *origin)
{
	enum wc_context context;

	if (likely(in_task()) || !IS_ENABLED(CONFIG_X86) || origin->kind != WC_FROM_KPROBE ||
	    !in_nmi())
		return wc_context();
	/*
	 * x86 runs a breakpoint's handler as an NMI. A kprobe that has become a jump, in a
	 * real NMI, has the same preempt count; but it is not on the task's stack.
	 */
	context = wc_context_below(1);
	return context || wc_cursor_on_task_stack(origin->cursor.sp) ? context : WC_IN_NMI;
}

static __always_inline bool wc_walk_wants_more(const struct wc_walk *walk, unsigned long want)
{
	return walk->step < WC_STEP_END && walk->depth < want;
}

#endif
