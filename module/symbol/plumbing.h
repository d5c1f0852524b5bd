/* SPDX-License-Identifier: GPL-2.0-only */
/* The functions of each subsystem that only pass a request on, and so are not responsible. */
#ifndef WC_SYMBOL_PLUMBING_H
#define WC_SYMBOL_PLUMBING_H

#include <linux/types.h>

/* Each is a NULL-terminated list for wc_plumbing_has(). plumbing.c says how to write one. */
extern const char * const wc_plumbing_memory[];
extern const char * const wc_plumbing_waits[];
extern const char * const wc_plumbing_handoffs[];	/* work queues and timers */
extern const char * const wc_plumbing_sections[];
extern const char * const wc_plumbing_freq_qos[];
extern const char * const wc_plumbing_wakeup_sources[];
extern const char * const wc_plumbing_runtime_pm[];
extern const char * const wc_plumbing_clk[];
extern const char * const wc_plumbing_regulator[];

/* What takes pages for another allocator to hand out, or for the page cache or a process. */
extern const char * const wc_plumbing_page_users[];

/* The part of wc_plumbing_runtime_pm that is the PM core's own gets and puts. Plain names. */
extern const char * const wc_plumbing_runtime_pm_core[];

/**
 * wc_plumbing_has() - Is a function in a subsystem's list?
 * @list: the list
 * @name: the function's symbol. It is modified during the call, and restored.
 *
 * Context: Any.
 * Return: true if it is.
 */
bool wc_plumbing_has(const char * const *list, char *name);

/**
 * wc_plumbing_of() - Find the subsystem that a target belongs to
 * @target: a function, or GROUP:EVENT
 *
 * Context: Any.
 * Return: The subsystem's list, or NULL.
 */
const char * const *wc_plumbing_of(const char *target);

/**
 * wc_plumbing_wraps() - Is a function another's wrapper, to judge by their names?
 * @name: the symbol of the function that may be a wrapper
 * @target: the name of the other
 *
 * Context: Any.
 * Return: true if the names differ, but only as those of foo() and __foo_locked() do.
 */
bool wc_plumbing_wraps(const char *name, const char *target);

#endif
