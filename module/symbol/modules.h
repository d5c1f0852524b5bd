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
};

/* Changed under wc_mutex. Hits read it with no lock. */
extern struct list_head wc_modules;

/* In a hit, or under wc_mutex: the module with text at @addr, or NULL. */
const struct wc_module *wc_modules_find(unsigned long addr);

/**
 * wc_modules_init() - Start following modules
 * @changed: called under wc_mutex when a module has come, and before it goes. By
 *	     the second call the module is off the list, and no hit still has it.
 *
 * Return: 0 or a negative errno.
 */
int wc_modules_init(void (*changed)(const struct wc_module *module, bool coming));
void wc_modules_cleanup(void);

#endif
