/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the kernel has for the watches, told from its symbols where the module cannot be asked. */
#ifndef WHOCALLED_KERNEL_ABILITIES_H
#define WHOCALLED_KERNEL_ABILITIES_H

#include "util/types.h"

struct abilities {
	bool function_hooks, kretprobes;
	bool kmem_events, module_events;
	bool lock_events;	/* the kernel's own tracepoints, or Android's vendor hooks */
	bool lock_slow_paths;	/* neither lockdep nor LTO has done away with them */
	bool is_realtime;
};

/* Fails if /proc/kallsyms cannot be read, or is empty. */
int abilities_read(struct abilities *abilities);

#endif /* WHOCALLED_KERNEL_ABILITIES_H */
