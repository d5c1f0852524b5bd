/* SPDX-License-Identifier: GPL-2.0-only */
/* One module's use of another's symbols. */
#ifndef WC_COMPAT_MODULE_USE_H
#define WC_COMPAT_MODULE_USE_H

#include <linux/module.h>

/* struct module_use, which newer kernels keep private. It is the same in all of them. */
struct wc_module_use {
	struct list_head source_list, target_list;
	struct module *source, *target;
};

#endif
