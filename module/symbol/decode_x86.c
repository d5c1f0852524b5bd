// SPDX-License-Identifier: GPL-2.0-only
/*
 * x86 code cannot be decoded backwards, and the kernel's decoder is not exported, so
 * these functions only match byte patterns. A match can be false, so tail.c requires more
 * evidence before it reports a tail call.
 */
#include <linux/uaccess.h>

#include "decode.h"

#define OP_CALL		0xe8
#define OP_JMP		0xe9
#define OP_JMP_SHORT	0xeb
#define OP_JCC_SHORT	0x70
#define OP_ESCAPE	0x0f
#define OP_JCC		0x80
#define OP_INDIRECT	0xff
#define INDIRECT_CALL	2
#define INDIRECT_JMP	4
#define INDIRECT_MAX	7	/* opcode, ModRM, SIB and a 32-bit displacement */

static s32 read_s32(const u8 *bytes)
{
	s32 value;

	memcpy(&value, bytes, sizeof(value));
	return value;
}

static bool is_indirect(const u8 *insn, unsigned int which)
{
	return insn[0] == OP_INDIRECT && (insn[1] >> 3 & 7) == which;
}

/* The length of the indirect call at @insn, of which @room bytes can be read. */
static unsigned int indirect_length(const u8 *insn, unsigned int room)
{
	unsigned int mod = insn[1] >> 6, base = insn[1] & 7, length = 2;

	if (mod == 3)
		return length;
	if (base == 4) {
		if (room == length)
			return 0;
		base = insn[length++] & 7;
	}
	if (mod == 1)
		return length + 1;
	return length + (mod == 2 || base == 5 ? 4 : 0);
}

unsigned long wc_decode_call(unsigned long ret)
{
	u8 bytes[INDIRECT_MAX], *end = bytes + sizeof(bytes);
	unsigned int length;

	if (copy_from_kernel_nofault(bytes, (void *)(ret - sizeof(bytes)), sizeof(bytes)) ||
	    end[-WC_CALL_SIZE] != OP_CALL)
		return 0;
	for (length = 2; length <= INDIRECT_MAX; length++)
		if (is_indirect(end - length, INDIRECT_CALL) &&
		    indirect_length(end - length, length) == length)
			return 0;
	return ret + read_s32(end - sizeof(s32));
}

enum wc_jump wc_decode_jump(unsigned long at, unsigned long end, unsigned long *target)
{
	const u8 *insn = (const u8 *)at;
	unsigned long room = end - at;

	if (room < 2)
		return WC_JUMP_NONE;
	if (room >= WC_CALL_SIZE && insn[0] == OP_CALL) {
		*target = at + WC_CALL_SIZE + read_s32(insn + 1);
		return WC_JUMP_CALL;
	}
	if (insn[0] == OP_JMP_SHORT || (insn[0] & 0xf0) == OP_JCC_SHORT)
		*target = at + 2 + (s8)insn[1];
	else if (room >= 5 && insn[0] == OP_JMP)
		*target = at + 5 + read_s32(insn + 1);
	else if (room >= 6 && insn[0] == OP_ESCAPE && (insn[1] & 0xf0) == OP_JCC)
		*target = at + 6 + read_s32(insn + 2);
	else
		return is_indirect(insn, INDIRECT_JMP) ? WC_JUMP_INDIRECT : WC_JUMP_NONE;
	return WC_JUMP_DIRECT;
}
