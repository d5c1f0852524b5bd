// SPDX-License-Identifier: GPL-2.0-only
/* Decodes arm64 branches, and follows them through a module's PLT. */
#include <linux/bitops.h>
#include <linux/sizes.h>
#include <linux/uaccess.h>

#include "decode.h"

#define OP_IMM26_MASK	0xfc000000
#define OP_B		0x14000000
#define OP_BL		0x94000000

static bool read_insns(unsigned long addr, u32 *insns, unsigned int count)
{
	if (copy_from_kernel_nofault(insns, (void *)addr, count * sizeof(*insns)))
		return false;
	le32_to_cpu_array(insns, count);
	return true;
}

/* The signed field of @bits at @shift in @insn, converted from instructions to bytes. */
static long words(u32 insn, unsigned int shift, unsigned int bits)
{
	return sign_extend64(insn >> shift, bits - 1) * sizeof(u32);
}

/*
 * Returns the target of the PLT entry at @addr, or @addr if there is none. An entry is
 * "adrp x16, page; add x16, x16, offset; br x16".
 */
static unsigned long through_plt(unsigned long addr)
{
	u32 insns[3];
	long pages;

	if (!read_insns(addr, insns, ARRAY_SIZE(insns)) || (insns[0] & 0x9f00001f) != 0x90000010 ||
	    (insns[1] & 0xffc003ff) != 0x91000210 || insns[2] != 0xd61f0200)
		return addr;
	pages = words(insns[0], 5, 19) | (insns[0] >> 29 & 3);
	return ALIGN_DOWN(addr, SZ_4K) + pages * SZ_4K + (insns[1] >> 10 & 0xfff);
}

/* The target of the instruction at @at if its opcode is @op; otherwise 0. */
static unsigned long target_if(unsigned long at, u32 op)
{
	u32 insn;

	if (!read_insns(at, &insn, 1) || (insn & OP_IMM26_MASK) != op)
		return 0;
	return through_plt(at + words(insn, 0, 26));
}

unsigned long wc_decode_call(unsigned long ret)
{
	return target_if(ret - WC_CALL_SIZE, OP_BL);
}

unsigned long wc_decode_branch(unsigned long at)
{
	return target_if(at, OP_B);
}

enum wc_jump wc_decode_jump(unsigned long at, unsigned long end, unsigned long *target)
{
	u32 insn = le32_to_cpup((__le32 *)at);

	if ((insn & OP_IMM26_MASK) == OP_BL) {
		*target = at + words(insn, 0, 26);
		return WC_JUMP_CALL;
	}
	if ((insn & OP_IMM26_MASK) == OP_B)
		*target = through_plt(at + words(insn, 0, 26));
	else if ((insn & 0xff000000) == 0x54000000 || (insn & 0x7e000000) == 0x34000000)
		*target = at + words(insn, 5, 19);	/* b.cond, cbz, cbnz */
	else if ((insn & 0x7e000000) == 0x36000000)
		*target = at + words(insn, 5, 14);	/* tbz, tbnz */
	else
		return (insn & 0xfffffc1f) == 0xd61f0000 ? WC_JUMP_INDIRECT : WC_JUMP_NONE;
	return WC_JUMP_DIRECT;
}
