/* SPDX-License-Identifier: GPL-2.0-only */
/* Resolves an address to its symbol and function, through kallsyms. */
#ifndef WC_SYMBOL_TEXT_H
#define WC_SYMBOL_TEXT_H

#include <linux/kallsyms.h>

#include "../../trace/abi.h"
#include "modules.h"

/* Room for a symbol as the kernel prints it, followed by WC_TAIL_SUFFIX. */
#define WC_SYMBOL_SIZE	(KSYM_SYMBOL_LEN + sizeof(WC_TAIL_SUFFIX))

enum wc_text_kind {
	WC_TEXT_NONE,		/* no name, or none that can be trusted */
	WC_TEXT_GENERATED,	/* BPF: may be freed with no notification */
	WC_TEXT_INIT,		/* a module's init section, which is soon freed */
	WC_TEXT_STABLE,		/* vmlinux, or a module's core text until it is unloaded */
};

struct wc_text {
	enum wc_text_kind kind;
	struct wc_range function;
	const struct wc_module *module;	/* NULL outside modules */
	unsigned int name_len;		/* length of the function's name, which begins the symbol */
	unsigned int len;		/* length of the whole symbol */
};

/* The text of vmlinux, and a little of the read-only data after it. */
extern struct wc_range wc_vmlinux;

/**
 * wc_text_lookup() - Find the symbol and the function at an address
 * @addr: the address
 * @is_return: @addr is a return address. It is then looked up at the call before it,
 *	       which may be the last instruction of its function.
 * @symbol: receives "name+0xoffset/0xsize [module]", or "?"; KSYM_SYMBOL_LEN bytes
 * @text: receives the description; its kind is WC_TEXT_NONE if there is no name
 *
 * Context: In a hit, or under wc_mutex.
 */
void wc_text_lookup(unsigned long addr, bool is_return, char *symbol, struct wc_text *text);

/* Can @size bytes at @addr be read? Any context. */
bool wc_text_readable(unsigned long addr, unsigned long size);

/**
 * wc_text_init() - Find the bounds of the text of vmlinux, and set wc_vmlinux
 *
 * Context: Sleeps.
 * Return: 0, -ENOMEM, or -ENOENT if kallsyms has no names for the text.
 */
int wc_text_init(void);

#endif
