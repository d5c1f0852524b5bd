/* SPDX-License-Identifier: GPL-2.0-only */
/* Which functions' arguments can be believed after link-time optimisation. */
#ifndef WC_HOOK_ARGUMENTS_H
#define WC_HOOK_ARGUMENTS_H

#include <linux/types.h>

#ifdef CONFIG_LTO_CLANG
/* Under wc_mutex; sleeps. Is @function, called @name, sure to take what its source says? */
bool wc_arguments_are_kept(unsigned long function, const char *name);
#else
static inline bool wc_arguments_are_kept(unsigned long function, const char *name)
{
	return true;
}
#endif

#endif
