/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Symbol strings, each kept once and known by a small id.
 *
 * Counts refer to symbols and not to addresses, so they keep their names when a
 * module goes, and a module that comes back finds its own again.
 */
#ifndef WC_SYMBOL_SYMBOLS_H
#define WC_SYMBOL_SYMBOLS_H

#include "../base/table.h"

#define WC_SYMBOL_UNKNOWN	0	/* "?" */
#define WC_SYMBOL_UNKEPT	1	/* has a name, which the table had no room for */
#define WC_SYMBOL_FIRST		2

struct wc_symbol {
	u32 next;	/* id of the next in its bucket, or 0 */
	u16 len;
	bool marked;	/* a sweep is to keep it */
	char text[];
};

extern struct wc_symbol **wc_symbols;

/**
 * wc_symbols_intern() - Find a symbol's id, adding the symbol if it is new
 * @text: the symbol
 * @len: its length
 * @from_reserve: add it even if the table is full. Ask wc_symbols_reserve_allows() first.
 *
 * Context: In a hit.
 * Return: The id, or WC_SYMBOL_UNKEPT.
 */
u32 wc_symbols_intern(const char *text, unsigned int len, bool from_reserve);

/* Any context. May a probe or watch that has taken @held symbols from the reserve take another? */
bool wc_symbols_reserve_allows(unsigned int held, bool is_watch);

/* Every id is less than this. */
unsigned int wc_symbols_ids(void);

/*
 * The steps of a sweep, in order, under wc_mutex. Interning marks a symbol too.
 * Once the unmarked are unhashed nothing can find them, and compacting, which
 * sleeps, frees their ids and their room.
 */
void wc_symbols_unmark(void);
void wc_symbols_mark(u32 id);
void wc_symbols_unhash(void);
void wc_symbols_compact(void);

void wc_symbols_usage(struct wc_usage *usage);
int wc_symbols_init(unsigned int count);
void wc_symbols_cleanup(void);

#endif
