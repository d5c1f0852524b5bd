/* SPDX-License-Identifier: GPL-2.0-only */
/* Call instructions that the kernel retargets, and that so prove nothing about the past. */
#ifndef WC_UNWIND_STATIC_CALLS_H
#define WC_UNWIND_STATIC_CALLS_H

#include <linux/module.h>

#ifdef CONFIG_HAVE_STATIC_CALL_INLINE
/* Any context. Does @ret follow a static call in @mod, or in vmlinux if that is NULL? */
bool wc_static_calls_have(const struct module *mod, unsigned long ret);
void wc_static_calls_init(void);
#else
static inline bool wc_static_calls_have(const struct module *mod, unsigned long ret)
{
	return false;
}

static inline void wc_static_calls_init(void) {}
#endif

#endif
