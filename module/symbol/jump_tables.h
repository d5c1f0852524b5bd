/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Before Linux 6.1, clang's CFI gives each function whose address is taken an
 * entry in a jump table, and a pointer to the function is a pointer to that entry.
 * But for the last, these run in a hit, or under wc_mutex.
 */
#ifndef WC_SYMBOL_JUMP_TABLES_H
#define WC_SYMBOL_JUMP_TABLES_H

#include <linux/types.h>

#ifdef WC_JUMP_TABLES

/* The function that @addr leads to, if it is an entry; otherwise @addr. */
unsigned long wc_jump_tables_follow(unsigned long addr);

/* Has @function an entry? */
bool wc_jump_tables_lead_to(unsigned long function);

void wc_jump_tables_init(void);

#else

static inline unsigned long wc_jump_tables_follow(unsigned long addr) { return addr; }
static inline bool wc_jump_tables_lead_to(unsigned long function) { return false; }
static inline void wc_jump_tables_init(void) {}

#endif

#endif
