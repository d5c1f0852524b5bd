/* SPDX-License-Identifier: GPL-2.0-only */
/* Where a module's text lies. */
#ifndef WC_COMPAT_MODULE_H
#define WC_COMPAT_MODULE_H

#include <linux/module.h>

struct wc_range {
	unsigned long start;
	unsigned long size;
};

static inline bool wc_range_has(const struct wc_range *range, unsigned long addr)
{
	return addr - range->start < READ_ONCE(range->size);
}

static inline void wc_compat_module_text(const struct module *mod, struct wc_range *core,
					 struct wc_range *init)
{
#ifdef WC_HAVE_MODULE_MEMORY
	core->start = (unsigned long)mod->mem[MOD_TEXT].base;
	core->size = mod->mem[MOD_TEXT].size;
	init->start = (unsigned long)mod->mem[MOD_INIT_TEXT].base;
	init->size = mod->mem[MOD_INIT_TEXT].size;
#else
	core->start = (unsigned long)mod->core_layout.base;
	core->size = mod->core_layout.text_size;
	init->start = (unsigned long)mod->init_layout.base;
	init->size = mod->init_layout.text_size;
#endif
}

#endif
