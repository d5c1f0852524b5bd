/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Recognises static calls. The kernel retargets these instructions, so their present
 * target does not prove which function was called.
 */
#ifndef WC_UNWIND_STATIC_CALLS_H
#define WC_UNWIND_STATIC_CALLS_H

#include <linux/module.h>

#ifdef CONFIG_HAVE_STATIC_CALL_INLINE
/**
 * wc_static_calls_have() - Check whether a return address follows a static call
 * @mod: the module whose static calls to search, or NULL for vmlinux
 * @ret: the return address
 *
 * Context: Any. The search is linear.
 * Return: true if the instruction before @ret is a static call.
 */
bool wc_static_calls_have(const struct module *mod, unsigned long ret);

/* Finds the table of static calls in vmlinux. Called once, at load. */
void wc_static_calls_init(void);
#else
static inline bool wc_static_calls_have(const struct module *mod, unsigned long ret)
{
	return false;
}

static inline void wc_static_calls_init(void) {}
#endif

#endif
