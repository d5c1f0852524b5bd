/* SPDX-License-Identifier: GPL-2.0-only */
/* Lists the functions of vmlinux. */
#ifndef WC_SYMBOL_KALLSYMS_H
#define WC_SYMBOL_KALLSYMS_H

/* Called for each function. A non-zero result ends the listing. */
typedef int (*wc_kallsyms_fn)(unsigned long function, const char *name);

/**
 * wc_kallsyms_list() - Call @fn for each function in wc_vmlinux, in no particular order
 * @name: a buffer of KSYM_SYMBOL_LEN bytes for the names
 * @fn: given the name that sprint_symbol() would print, of which only the stem can be
 *	relied on. A few of the symbols are not functions.
 *
 * Context: Under wc_mutex. Sleeps.
 * Return: 0, or the non-zero result of @fn.
 */
int wc_kallsyms_list(char *name, wc_kallsyms_fn fn);

#endif
