/* SPDX-License-Identifier: GPL-2.0-only */
/* The function tracer's callback and filter. */
#ifndef WC_COMPAT_FTRACE_H
#define WC_COMPAT_FTRACE_H

#include <linux/ftrace.h>
#include <linux/uaccess.h>

#include "regs.h"

#ifdef WC_HAVE_FTRACE_REGS
#define wc_ftrace_regs		ftrace_regs
#define WC_FTRACE_OWN_GUARD	0
#else
#define wc_ftrace_regs		pt_regs
#define WC_FTRACE_OWN_GUARD	FTRACE_OPS_FL_RECURSION_SAFE
#endif

/* arm64 has always saved the arguments, fp and sp for every callback. */
#if defined(CONFIG_HAVE_DYNAMIC_FTRACE_WITH_ARGS) || defined(CONFIG_ARM64)
#define WC_FTRACE_ARGS		0
#else
#define WC_FTRACE_ARGS		FTRACE_OPS_FL_SAVE_REGS
#endif

#define WC_FTRACE_FLAGS (WC_FTRACE_OWN_GUARD | WC_FTRACE_ARGS | FTRACE_OPS_FL_PERMANENT)

#if defined(CONFIG_ARM64) && defined(CONFIG_HAVE_DYNAMIC_FTRACE_WITH_ARGS)
#define wc_compat_ftrace_sp(fregs)	ftrace_regs_get_stack_pointer(fregs)
#ifdef WC_HAVE_ARCH_FTRACE_REGS
#define wc_compat_ftrace_fp(fregs)	(arch_ftrace_regs(fregs)->fp)
#else
#define wc_compat_ftrace_fp(fregs)	((fregs)->fp)
#endif
#else
#define wc_compat_ftrace_sp(fregs)	wc_compat_entry_sp((struct pt_regs *)(fregs))
#define wc_compat_ftrace_fp(fregs)	wc_compat_entry_fp((struct pt_regs *)(fregs))
#endif

/**
 * wc_compat_ftrace_ip() - Predict the ip that ftrace will report for a function
 * @start: the start of the function
 *
 * This decodes the first instructions, because ftrace_location() is not exported.
 *
 * Context: Any.
 * Return: The address of the function's ftrace call site, assuming that it has one; or 0
 * if it cannot have one.
 */
static inline unsigned long wc_compat_ftrace_ip(unsigned long start)
{
	unsigned int skip = 0;
	u32 code[2];

	if (copy_from_kernel_nofault(code, (void *)start, sizeof(code)))
		return 0;
	if (IS_ENABLED(CONFIG_ARM64))
		return start + (code[0] == 0xd503245f /* bti c */ ? 8 : 4);
	/* Skip endbr64, or either instruction that the kernel replaces it with to seal it. */
	if (swab32(code[0]) == 0xf30f1efa || code[0] == 0x001f0f66 || code[0] == 0xd6401f0f)
		skip = 1;
	/* The call to __fentry__, or the 5-byte NOP that replaces it. */
	switch (code[skip] & 0xff) {
	case 0xe8:
	case 0x0f:
	case 0x66:
		return start + skip * sizeof(u32);
	}
	return 0;
}

/* Adds @ips to the filter of @ops, or removes them. Sleeps. Returns 0 or a negative errno. */
static inline int wc_compat_ftrace_filter(struct ftrace_ops *ops, unsigned long *ips,
					  unsigned int count, bool remove)
{
#ifdef WC_HAVE_FTRACE_SET_FILTER_IPS
	return ftrace_set_filter_ips(ops, ips, count, remove, 0);
#else
	unsigned int i;
	int err;

	for (i = 0; i < count; i++) {
		err = ftrace_set_filter_ip(ops, ips[i], remove, 0);
		if (err)
			return err;
		cond_resched();
	}
	return 0;
#endif
}

/*
 * Frees the filter of an unregistered @ops and, unlike ftrace_free_filter(), leaves @ops
 * reusable. ftrace_set_filter() allocates a few bytes, so retry until it succeeds.
 */
static inline void wc_compat_ftrace_reset(struct ftrace_ops *ops)
{
	while (ftrace_set_filter(ops, NULL, 0, 1) == -ENOMEM)
		cond_resched();
}

#endif
