/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds functions by name or glob. */
#ifndef WC_SYMBOL_LOOKUP_H
#define WC_SYMBOL_LOOKUP_H

#include "modules.h"

/*
 * Called for each match. A non-zero result ends the search. The callback may modify
 * @name, provided that it restores it.
 */
typedef int (*wc_lookup_fn)(void *data, unsigned long function, char *name);

/**
 * wc_lookup() - Find the matching functions in vmlinux and in all other modules
 * @pattern: a name or a glob, matched by wc_name_matches()
 * @fn: called for each function
 * @data: passed to @fn
 *
 * Context: Under wc_mutex. Sleeps.
 * Return: 0, even if nothing matches; -ENOMEM; or the non-zero result of @fn.
 */
int wc_lookup(const char *pattern, wc_lookup_fn fn, void *data);

/**
 * wc_lookup_exported() - Find a function that vmlinux exports
 * @name: its exact name
 * @address: a pointer to the function, or NULL
 * @fn: called for the function
 * @data: passed to @fn
 *
 * Much faster than wc_lookup(), especially with @address: the index of vmlinux is
 * searched only if neither @address nor a kprobe finds the function.
 *
 * Context: Under wc_mutex. Sleeps.
 * Return: As for wc_lookup().
 */
int wc_lookup_exported(const char *name, const void *address, wc_lookup_fn fn, void *data);

/* Like wc_lookup(), with the same context, but these search only vmlinux or only @module. */
int wc_lookup_in_vmlinux(const char *pattern, wc_lookup_fn fn, void *data);
int wc_lookup_in_module(const char *pattern, const struct wc_module *module, wc_lookup_fn fn,
			void *data);

/* The size in bytes of the index of vmlinux. Under wc_mutex. */
size_t wc_lookup_memory(void);
void wc_lookup_cleanup(void);

#endif
