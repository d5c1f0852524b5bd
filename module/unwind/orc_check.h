/* SPDX-License-Identifier: GPL-2.0-only */
/* Checks the rules that orc.c learns against the running kernel. */
#ifndef WC_UNWIND_ORC_CHECK_H
#define WC_UNWIND_ORC_CHECK_H

#include <linux/types.h>

/**
 * wc_orc_agrees_with_kernel() - Unwind a few real stacks with both unwinders
 *
 * Context: Sleeps.
 * Return: true if the learned rules give the same frames as the kernel's unwinder.
 */
bool wc_orc_agrees_with_kernel(void);

#endif
