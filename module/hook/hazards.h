/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The functions of vmlinux that a kprobe would kill the machine in, though the
 * kernel's blacklist lets them have one. All of these run under wc_mutex.
 */
#ifndef WC_HOOK_HAZARDS_H
#define WC_HOOK_HAZARDS_H

#include <linux/string.h>

/* Each followed return runs this code, so following its own returns could recurse for ever. */
static inline bool wc_hazard_for_returns(const char *name)
{
	return strstr(name, "kprobe") || strstr(name, "kretprobe") || strstr(name, "rethook") ||
	       strstr(name, "objpool");
}

#ifdef WC_FIND_HAZARDS

/**
 * wc_hazards_find() - Work the list out, unless that has been done
 *
 * Context: Sleeps. Not from a lookup's callback, as it looks names up itself.
 * Return: 0 or -ENOMEM.
 */
int wc_hazards_find(void);

/**
 * wc_hazard_of() - Say why a function of vmlinux must not have a kprobe
 * @function: its start
 * @name: its name, which is changed and put back
 *
 * Return: The reason, in words for the user; or NULL if it may have one.
 */
const char *wc_hazard_of(unsigned long function, char *name);

void wc_hazards_cleanup(void);

#else

static inline int wc_hazards_find(void) { return 0; }
static inline void wc_hazards_cleanup(void) {}

/* On x86-64, a kprobe at an ftrace site is no breakpoint. */
static inline const char *wc_hazard_of(unsigned long function, char *name)
{
	if (__is_defined(WC_FTRACE))
		return NULL;
	return "on this architecture, we cannot tell where a kprobe is safe";
}

#endif

#endif
