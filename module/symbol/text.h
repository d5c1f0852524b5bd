/* SPDX-License-Identifier: GPL-2.0-only */
/* What lies at an address: the only user of kallsyms. */
#ifndef WC_SYMBOL_TEXT_H
#define WC_SYMBOL_TEXT_H

#include <linux/kallsyms.h>

#include "../../trace/abi.h"
#include "modules.h"

/* Room for a symbol as the kernel prints it, followed by WC_TAIL_SUFFIX. */
#define WC_SYMBOL_SIZE	(KSYM_SYMBOL_LEN + sizeof(WC_TAIL_SUFFIX))

enum wc_text_kind {
	WC_TEXT_NONE,		/* no name, or none that can be believed */
	WC_TEXT_GENERATED,	/* BPF: comes and goes with no notice */
	WC_TEXT_INIT,		/* a module's init section, which soon goes */
	WC_TEXT_STABLE,		/* vmlinux, or a module until we are told that it goes */
};

struct wc_text {
	enum wc_text_kind kind;
	struct wc_range function;
	const struct wc_module *module;	/* NULL outside modules */
	unsigned int name_len;		/* of the function's name, with which the symbol begins */
	unsigned int len;		/* of the whole symbol */
};

/* The text of vmlinux, and a little of the read-only data after it. */
extern struct wc_range wc_vmlinux;

/*
 * In a hit, or under wc_mutex. Writes the symbol for @addr to @symbol, which has
 * room for KSYM_SYMBOL_LEN, and describes it. A return address is named for the
 * call before it, which may be its function's last instruction.
 */
void wc_text_lookup(unsigned long addr, bool is_return, char *symbol, struct wc_text *text);

/* Can @size bytes at @addr be read? Any context. */
bool wc_text_readable(unsigned long addr, unsigned long size);

int wc_text_init(void);

#endif
