/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's table of exports. */
#ifndef WC_SYMBOL_EXPORTS_H
#define WC_SYMBOL_EXPORTS_H

#include <linux/kallsyms.h>

#include "../base/peek.h"
#include "../compat/kprobes.h"

/*
 * Sleeps. The address that is exported as @name, or 0; always 0 without KPROBES or
 * KALLSYMS_ALL. symbol_get() will not do: it refuses all but GPL-only exports, in the log.
 */
static inline unsigned long wc_compat_exported_address(const char *name)
{
	char entry_name[KSYM_NAME_LEN];
	unsigned long entry, address;
	int offset;

	snprintf(entry_name, sizeof(entry_name), "__ksymtab_%s", name);
	entry = wc_compat_kprobe_symbol(entry_name, NULL);
	/* An entry begins with the address, or with the distance to it. */
	if (IS_ENABLED(CONFIG_HAVE_ARCH_PREL32_RELOCATIONS))
		return wc_peek(offset, *(int *)entry) ? entry + offset : 0;
	return wc_peek(address, *(unsigned long *)entry) ? address : 0;
}

#endif
