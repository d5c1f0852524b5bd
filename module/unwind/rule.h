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

/* Sizes beyond any stack, for frames that are not plain. */
enum {
	WC_RULE_OTHER = 1 << 20,
	WC_RULE_RECORD,		/* bp points to the caller's bp and the return address */
	WC_RULE_REALIGNED,	/* the same, but they are copies, and the end is at bp + offset */
};

/* "The frame's end" is the caller's stack pointer, or the registers that an interrupt saved. */
struct wc_rule {
	u32 size;	/* of a plain frame, or one of the above */
	s16 offset;	/* of the frame's end from its base */
	s16 bp_offset;	/* where the caller's bp lies */
	u8 base;
	u8 flags;
} __packed __aligned(2);

/*
 * In a hit. @has_frame says that text with no ORC data is known to keep a frame
 * pointer. Returns whether the kernel had a rule.
 */
bool wc_rule_learn(struct wc_rule *rule, unsigned long ip, bool is_return, bool has_frame);

/* False if the rules failed their check at load, and the kernel takes each step for us. */
bool wc_rules_are_learned(void);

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
