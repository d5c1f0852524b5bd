/* SPDX-License-Identifier: GPL-2.0-only */
/* From names and globs to functions. All of these are called under wc_mutex, and sleep. */
#ifndef WC_SYMBOL_LOOKUP_H
#define WC_SYMBOL_LOOKUP_H

#include "modules.h"

/* A result other than 0 ends the search. It may change @name, if it puts it back. */
typedef int (*wc_lookup_fn)(void *data, unsigned long function, char *name);

/* Calls @fn for each function that @pattern matches, through compiler suffixes. */
int wc_lookup(const char *pattern, wc_lookup_fn fn, void *data);

/* The same for a function that vmlinux exports: far quicker, above all with its @address. */
int wc_lookup_exported(const char *name, const void *address, wc_lookup_fn fn, void *data);

/* These two look in one place only. */
int wc_lookup_in_vmlinux(const char *pattern, wc_lookup_fn fn, void *data);
int wc_lookup_in_module(const char *pattern, const struct wc_module *module, wc_lookup_fn fn,
			void *data);

size_t wc_lookup_memory(void);
void wc_lookup_cleanup(void);

#endif
