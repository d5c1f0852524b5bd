/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's table of exports. */
#ifndef WC_SYMBOL_EXPORTS_H
#define WC_SYMBOL_EXPORTS_H

#include <linux/kallsyms.h>

#include "../base/peek.h"
#include "../compat/kprobes.h"

/**
 * wc_compat_exported_address() - Find the address that is exported under a name
 * @name: the exported name
 *
 * This reads the __ksymtab entry. symbol_get() will not do: it refuses all but GPL-only
 * exports, and logs a warning when it does.
 *
 * Context: Sleeps.
 * Return: The address, or 0. Always 0 without CONFIG_KPROBES or CONFIG_KALLSYMS_ALL.
 */
static inline unsigned long wc_compat_exported_address(const char *name)
{
	char entry_name[KSYM_NAME_LEN];
	unsigned long entry, address;
	int offset;

	snprintf(entry_name, sizeof(entry_name), "__ksymtab_%s", name);
	entry = wc_compat_kprobe_symbol(entry_name, NULL);
	/* struct kernel_symbol begins with the address, either relative or absolute. */
	if (IS_ENABLED(CONFIG_HAVE_ARCH_PREL32_RELOCATIONS))
		return wc_peek(offset, *(int *)entry) ? entry + offset : 0;
	return wc_peek(address, *(unsigned long *)entry) ? address : 0;
}

#endif
