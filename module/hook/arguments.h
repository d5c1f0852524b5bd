/* SPDX-License-Identifier: GPL-2.0-only */
/* Tells which functions still take their declared arguments after link-time optimisation. */
#ifndef WC_HOOK_ARGUMENTS_H
#define WC_HOOK_ARGUMENTS_H

#include <linux/types.h>

#ifdef CONFIG_LTO_CLANG
/**
 * wc_arguments_are_kept() - Check that LTO cannot have changed a function's arguments
 * @function: the function's address
 * @name: the function's name
 *
 * Context: Sleeps, under wc_mutex.
 * Return: true if @function is sure to take the arguments that its source declares.
 */
bool wc_arguments_are_kept(unsigned long function, const char *name);
#else
static inline bool wc_arguments_are_kept(unsigned long function, const char *name)
{
	return true;
}
#endif

#endif
