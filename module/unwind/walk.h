/* SPDX-License-Identifier: GPL-2.0-only */
/* A walk up the stack, which turns frames into symbol ids for as long as it is asked to. */
#ifndef WC_UNWIND_WALK_H
#define WC_UNWIND_WALK_H

#include "../../trace/abi.h"
#include "cursor.h"

/* The search for a caller that no pattern skips gives up here. */
#define WC_WALK_MAX	128
/* One site can give two frames, and a key ends in a mark and its padding. */
#define WC_WALK_ROOM	(WC_WALK_MAX + 8)

struct wc_hit;

enum wc_origin_kind {
	WC_FROM_FTRACE,		/* a function's entry; the cursor is at its caller */
	WC_FROM_KPROBE,		/* the same, by way of a breakpoint */
	WC_FROM_TRACEPOINT,	/* the cursor is at the tracepoint, or in its iterator */
	WC_FROM_NOWHERE,
};

/* Where walks begin: set once in a hit, by its hook. The cursor's limit is not. */
struct wc_origin {
	enum wc_origin_kind kind;
	unsigned long function;		/* the one that was entered, or 0 */
	struct wc_cursor cursor;
};

struct wc_saved_stack {
	unsigned int next, count;
	unsigned long ips[IS_ENABLED(CONFIG_X86_64) ? 1 : WC_WALK_MAX + 32];
};

struct wc_walk {
	struct wc_origin origin;
	struct wc_cursor cursor;
	unsigned long inner;	/* the start of the last frame's function; 0 if unsure */
	unsigned long depth;	/* frames so far, in the hit's key */
	u16 detours;		/* frames that were dropped: this bounds a walk that loops */
	u8 step;		/* enum wc_step: how the cursor got to where it is */
	u8 boundary;		/* the first frame that an interrupt broke into, or 0 */
	u8 resume;		/* the last such frame, or 0 */
	bool from_saved;	/* frames come from the kernel's unwinder */
	u16 unwrapping;		/* the last frame was a BPF trampoline's */
	const struct pt_regs *regs;	/* valid at an interrupted instruction */
	struct wc_saved_stack saved;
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

static __always_inline bool wc_walk_wants_more(const struct wc_walk *walk, unsigned int want)
{
	return walk->step < WC_STEP_END && walk->depth < want;
}

/* In a hit. wc_walk_begin(), in glide.h, for any origin and with nothing cached. */
void wc_walk_begin_slowly(struct wc_hit *hit, unsigned int want, bool name_entry);

/* In a hit. Walks on to @want frames, first stepping out of the last one if @site is given. */
void wc_walk_proceed(struct wc_hit *hit, unsigned int want, const struct wc_site *site);

/* In a hit. Moves the origin up the stack to the return address @ret, or to nowhere. */
void wc_walk_rebase(struct wc_hit *hit, unsigned long ret);

#endif
