/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Interned symbol strings: each is stored once and identified by a small id.
 *
 * Counts refer to symbols rather than addresses, so they keep their names when a module
 * is unloaded, and a module that is loaded again gets the same ids.
 */
#ifndef WC_SYMBOL_SYMBOLS_H
#define WC_SYMBOL_SYMBOLS_H

#include "../base/table.h"

#define WC_SYMBOL_UNKNOWN	0	/* "?" */
#define WC_SYMBOL_UNKEPT	1	/* has a name, but the table had no room for it */
#define WC_SYMBOL_FIRST		2

struct wc_symbol {
	u32 next;	/* id of the next symbol in the hash bucket, or 0 */
	u16 len;
	bool marked;	/* in use: the current sweep must not free it */
	char text[];
};

extern struct wc_symbol **wc_symbols;

/* False until a hit is first given WC_SYMBOL_UNKEPT. */
extern bool wc_symbols_ran_short;

/**
 * wc_symbols_intern() - Find a symbol's id, adding the symbol if it is new
 * @text: the symbol
 * @len: its length
 * @from_reserve: use the reserve if the table is full. Ask wc_symbols_reserve_allows() first.
 *
 * Context: In a hit.
 * Return: The id, or WC_SYMBOL_UNKEPT if there is no room or the lock cannot be taken.
 */
u32 wc_symbols_intern(const char *text, unsigned int len, bool from_reserve);

/* Any context. May a probe or watch that has taken @held symbols from the reserve take another? */
bool wc_symbols_reserve_allows(unsigned int held, bool is_watch);

/* The number of symbol ids: every id is less than this. */
unsigned int wc_symbols_ids(void);

/**
 * wc_symbols_unmark() - Begin a sweep by clearing the mark of every symbol
 *
 * A sweep frees unused symbols while hits go on. After this step it calls
 * wc_symbols_mark() for each symbol in use, then wc_symbols_unhash(), then
 * wc_symbols_compact(). Interning a symbol marks it too.
 *
 * Context: Under wc_mutex.
 */
void wc_symbols_unmark(void);

/* Keeps symbol @id, if there is one, through this sweep. Under wc_mutex, or the table's lock. */
void wc_symbols_mark(u32 id);

/**
 * wc_symbols_unhash() - Unhash the unmarked symbols, so that interning cannot find them
 *
 * Context: Under wc_mutex.
 */
void wc_symbols_unhash(void);

/**
 * wc_symbols_compact() - End a sweep by freeing the ids and memory of unmarked symbols
 *
 * If a new pool cannot be allocated, they are left for the next sweep.
 *
 * Context: Under wc_mutex. Sleeps.
 */
void wc_symbols_compact(void);

void wc_symbols_usage(struct wc_usage *usage);

/**
 * wc_symbols_init() - Allocate the symbol table
 * @count: the number of symbols, not counting the reserve
 *
 * Context: Sleeps.
 * Return: 0 or -ENOMEM.
 */
int wc_symbols_init(unsigned int count);
void wc_symbols_cleanup(void);

#endif
