/* SPDX-License-Identifier: GPL-2.0-only */
/* Decodes call and jump instructions. */
#ifndef WC_SYMBOL_DECODE_H
#define WC_SYMBOL_DECODE_H

#include <linux/string.h>

enum wc_jump { WC_JUMP_NONE, WC_JUMP_DIRECT, WC_JUMP_INDIRECT, WC_JUMP_CALL };

#define WC_CALL_SIZE	(IS_ENABLED(CONFIG_X86) ? 5 : 4)
#define WC_INSN_ALIGN	(IS_ENABLED(CONFIG_X86) ? 1 : 4)

#if defined(CONFIG_X86_64) || defined(CONFIG_ARM64)
/**
 * wc_decode_call() - Decode the call instruction before a return address
 * @ret: the return address, which need not be readable
 *
 * Context: Any.
 * Return: The call's target, or 0 if it is not a direct call.
 */
unsigned long wc_decode_call(unsigned long ret);

/**
 * wc_decode_jump() - Decode a jump or a direct call
 * @at: the address to decode
 * @end: the end of the code; all of @at to @end must be readable
 * @target: set for WC_JUMP_DIRECT and WC_JUMP_CALL
 *
 * On x86, @at may be in the middle of an instruction, so a match can be false.
 *
 * Context: Any.
 * Return: The kind of instruction, or WC_JUMP_NONE for any other.
 */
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

/* arm64 only, any context: the target of the unconditional direct branch at @at, or 0. */
unsigned long wc_decode_branch(unsigned long at);

/*
 * Does the call before @ret, which was decoded earlier, still go to @callee? x86
 * retargets a static call by patching the instruction in place.
 */
static __always_inline bool wc_decode_still_calls(unsigned long ret, unsigned long callee)
{
	s32 distance;

	if (!IS_ENABLED(CONFIG_X86_64))
		return true;
	memcpy(&distance, (void *)(ret - sizeof(distance)), sizeof(distance));
	return ret + distance == callee;
}

#endif
