/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * How to get from one frame to the next. Kbuild picks one unwinder:
 *
 *   WC_UNWIND_ORC	orc.c: a rule for each site, learned from the kernel's unwinder
 *   WC_UNWIND_FRAME	frame.c: the chain of frame records, on arm64 and x86-64
 *   neither		kernel.c alone: stack_trace_save()
 */
#ifndef WC_UNWIND_RULE_H
#define WC_UNWIND_RULE_H

#include <linux/types.h>

#ifdef WC_UNWIND_ORC

/*
 * Values of wc_rule.size for frames that have no fixed size. Each is larger than any
 * stack, so it fails the first bounds check in wc_cursor_step_fast().
 */
enum {
	WC_RULE_OTHER = 1 << 20,	/* needs wc_cursor_step() */
	WC_RULE_RECORD,		/* bp points to the caller's bp and the return address */
	WC_RULE_REALIGNED,	/* likewise, and the frame's end is stored at bp + offset */
};

/*
 * How to step out of the frame at one site. "The frame's end" is the caller's stack
 * pointer, or the address of the registers that an interrupt saved.
 */
struct wc_rule {
	u64 size;	/* bytes from sp to the frame's end, or a WC_RULE_* value */
	s16 offset;	/* of the frame's end from its base */
	s16 bp_offset;	/* of the caller's saved bp, from the frame's end or from bp */
	u8 base;	/* BASE_* in orc.c */
	u8 flags;	/* RULE_* in orc.c */
} __packed __aligned(2);

/**
 * wc_rule_learn() - Learn the ORC rule for an address from the kernel's unwinder
 * @rule: the result, which is always set; with no rule, it ends the walk or defers to the
 *	  kernel's unwinder
 * @ip: the address
 * @is_return: @ip is a return address, rather than an instruction that has yet to run
 * @has_frame: if the code has no ORC data, it is known to keep a frame pointer
 *
 * Context: Any.
 * Return: true if the rule was learned from the kernel's ORC data.
 */
bool wc_rule_learn(struct wc_rule *rule, unsigned long ip, bool is_return, bool has_frame);

/* False if the rules failed their check at load, and the kernel takes each step for us. */
bool wc_rules_are_learned(void);

/**
 * wc_rule_init() - Build the made-up stack, and check that learning rules works
 *
 * Context: Sleeps.
 * Return: 0, even if the check fails; or -ENOMEM.
 */
int wc_rule_init(void);
void wc_rule_cleanup(void);

#else

struct wc_rule {};

static inline bool wc_rule_learn(struct wc_rule *rule, unsigned long ip, bool is_return,
				 bool has_frame)
{
	return false;
}

static inline bool wc_rules_are_learned(void) { return false; }
static inline int wc_rule_init(void) { return 0; }
static inline void wc_rule_cleanup(void) {}

#endif

#endif
