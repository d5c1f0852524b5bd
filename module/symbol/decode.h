/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads calls and jumps from machine code. Any context. */
#ifndef WC_SYMBOL_DECODE_H
#define WC_SYMBOL_DECODE_H

#include <linux/string.h>

enum wc_jump { WC_JUMP_NONE, WC_JUMP_DIRECT, WC_JUMP_INDIRECT, WC_JUMP_CALL };

#define WC_CALL_SIZE	(IS_ENABLED(CONFIG_X86) ? 5 : 4)
#define WC_INSN_ALIGN	(IS_ENABLED(CONFIG_X86) ? 1 : 4)

#if defined(CONFIG_X86_64) || defined(CONFIG_ARM64)
/* The target of the direct call that returns to @ret, or 0. */
unsigned long wc_decode_call(unsigned long ret);

/* What may be a jump, or a direct call, at @at. Memory is readable from there to @end. */
enum wc_jump wc_decode_jump(unsigned long at, unsigned long end, unsigned long *target);
#else
static inline unsigned long wc_decode_call(unsigned long ret)
{
	return 0;
}

static inline enum wc_jump wc_decode_jump(unsigned long at, unsigned long end,
					  unsigned long *target)
{
	return WC_JUMP_NONE;
}
#endif

/* arm64 only: the target of the unconditional direct branch at @at, or 0. */
unsigned long wc_decode_branch(unsigned long at);

/* x86 patches a static call in place. @ret was once seen to follow a call to @callee. */
static __always_inline bool wc_decode_still_calls(unsigned long ret, unsigned long callee)
{
	s32 distance;

	if (!IS_ENABLED(CONFIG_X86_64))
		return true;
	memcpy(&distance, (void *)(ret - sizeof(distance)), sizeof(distance));
	return ret + distance == callee;
}

#endif
