/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Symbol strings, each kept once and known by a small id.
 *
 * A symbol never changes and is never freed. Counts refer to symbols and not to
 * addresses, so they keep their names when a module goes, and a module that
 * comes back finds its own again.
 */
#ifndef WC_SYMBOLS_H
#define WC_SYMBOLS_H

#include "tables.h"

struct wc_hit;

#define WC_SYMBOL_UNKNOWN	0	/* "?" */
#define WC_SYMBOL_UNKEPT	1	/* has a name, which the table had no room for */

struct wc_symbol {
	u32 next;	/* id of the next in its bucket, or 0 */
	u16 len;
	char text[];
};

extern struct wc_symbol **wc_symbols;

/* In a hit. Returns the id of @text, or WC_SYMBOL_UNKEPT. */
u32 wc_symbols_intern(struct wc_hit *hit, const char *text, unsigned int len);

void wc_symbols_usage(struct wc_usage *usage);
int wc_symbols_init(unsigned int count);
void wc_symbols_cleanup(void);

#endif
