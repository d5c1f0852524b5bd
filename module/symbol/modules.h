/* SPDX-License-Identifier: GPL-2.0-only */
/* The modules that are loaded, and where their text lies. */
#ifndef WC_SYMBOL_MODULES_H
#define WC_SYMBOL_MODULES_H

#include "../base/mutex.h"
#include "../compat/module.h"

struct wc_module {
	struct list_head node;
	struct module *mod;
	struct wc_range core;
	struct wc_range init;	/* emptied when the module goes live */
	u64 since;		/* when it was loaded; 0 if that was before we were */
};

/* Changed under wc_mutex. Hits read it with no lock. */
extern struct list_head wc_modules;

/**
 * wc_modules_find() - Find the module whose core or init text contains an address
 * @addr: the address
 *
 * Context: In a hit, or under wc_mutex.
 * Return: The module, which is valid until that context ends; or NULL.
 */
const struct wc_module *wc_modules_find(unsigned long addr);

/**
 * wc_modules_has_left() - Has the module of a symbol been unloaded?
 * @symbol: the symbol, such as "function+0x5c/0xa0 [module]"
 * @when: a time at which that module was loaded
 *
 * Context: Under wc_mutex.
 * Return: true if it has been unloaded since, even if it was loaded again.
 */
bool wc_modules_has_left(const char *symbol, u64 when);

/**
 * wc_modules_init() - Start tracking modules
 * @changed: called under wc_mutex when a module is being loaded, and when it is being
 *	     unloaded. By the second call the module is off wc_modules, and no hit still
 *	     refers to it.
 *
 * Context: Sleeps. Takes wc_mutex.
 * Return: 0 or a negative errno.
 */
int wc_modules_init(void (*changed)(const struct wc_module *module, bool coming));
void wc_modules_cleanup(void);

#endif
