/* SPDX-License-Identifier: GPL-2.0-only */
/* From names and globs to functions. All of these are called under wc_mutex, and sleep. */
#ifndef WC_HOOK_LOOKUP_H
#define WC_HOOK_LOOKUP_H

#include "../modules.h"

/* A result other than 0 ends the search. It may change @name, if it puts it back. */
typedef int (*wc_lookup_fn)(void *data, unsigned long function, char *name);

/*
 * Calls @fn for each function that @pattern matches, through compiler suffixes.
 * With @exported, @pattern is the name of a function that vmlinux exports, and
 * that one alone is wanted.
 */
int wc_lookup(const char *pattern, bool exported, wc_lookup_fn fn, void *data);
int wc_lookup_in_module(const char *pattern, const struct wc_module *module, wc_lookup_fn fn,
			void *data);

size_t wc_lookup_memory(void);
void wc_lookup_cleanup(void);

#endif
