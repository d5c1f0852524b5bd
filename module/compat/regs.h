/* SPDX-License-Identifier: GPL-2.0-only */
/* Registers at a function's entry, by architecture. */
#ifndef WC_COMPAT_REGS_H
#define WC_COMPAT_REGS_H

#include <linux/ptrace.h>

/* WHOCALLED_WITHOUT=arguments lets the tests mimic an architecture with no argument support. */
#define WC_IF_ARGUMENTS(count) (__is_defined(WC_NO_ARGUMENTS) ? 0 : (count))

#if defined(CONFIG_X86_64)

#define WC_ARG_REGISTERS WC_IF_ARGUMENTS(6)

/* The offset of argument @n, counted from 0, in the registers that a hook is given. */
static inline unsigned int wc_compat_arg_offset(unsigned int n)
{
	static const u8 offsets[] = {
		offsetof(struct pt_regs, di), offsetof(struct pt_regs, si),
		offsetof(struct pt_regs, dx), offsetof(struct pt_regs, cx),
		offsetof(struct pt_regs, r8), offsetof(struct pt_regs, r9),
	};

	return offsets[n];
}

#define wc_compat_entry_ret(regs)	READ_ONCE_NOCHECK(*(unsigned long *)(regs)->sp)
#define wc_compat_entry_sp(regs)	((regs)->sp + sizeof(long))
#define wc_compat_entry_fp(regs)	((regs)->bp)

#elif defined(CONFIG_ARM64) || defined(CONFIG_ARM)

#define WC_ARG_REGISTERS WC_IF_ARGUMENTS(IS_ENABLED(CONFIG_ARM64) ? 6 : 4)

/* Both pt_regs and ftrace_regs begin with the argument registers. */
static inline unsigned int wc_compat_arg_offset(unsigned int n)
{
	return n * sizeof(long);
}

#ifdef CONFIG_ARM64
#define wc_compat_entry_ret(r)		((r)->regs[30])
#else
#define wc_compat_entry_ret(regs)	((regs)->ARM_lr)
#endif
#define wc_compat_entry_sp(regs)	kernel_stack_pointer(regs)
#define wc_compat_entry_fp(regs)	frame_pointer(regs)

#else

/* Probes and watches that read arguments are refused here, so the offset is never used. */
#define WC_ARG_REGISTERS 0
#define wc_compat_arg_offset(n)		((void)(n), 0)
#define wc_compat_entry_ret(regs)	((void)(regs), 0)
#define wc_compat_entry_sp(regs)	((void)(regs), 0)
#define wc_compat_entry_fp(regs)	((void)(regs), 0)

#endif

/* The frame record of the function that called perf_fetch_caller_regs() to fill @regs. */
#if defined(CONFIG_X86_64)
#define wc_compat_perf_record(regs)	kernel_stack_pointer(regs)
#elif defined(CONFIG_ARM64)
#define wc_compat_perf_record(regs)	frame_pointer(regs)
#else
#define wc_compat_perf_record(regs)	((void)(regs), 0UL)
#endif

/* Before 5.13, arm64 reserved no pt_regs at the top of an idle task's stack. */
#define WC_IDLE_HAS_NO_REGS (IS_ENABLED(CONFIG_ARM64) && __is_defined(WC_HAVE_BARE_IDLE_STACK))

#ifdef CONFIG_ARM64
/* A pointer authentication code replaces the top bits, which are all set in a kernel address. */
#define wc_compat_strip_pac(addr)	((addr) | GENMASK_ULL(63, VA_BITS_MIN))
#else
#define wc_compat_strip_pac(addr)	(addr)
#endif

#endif
