/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Before Linux 6.1, clang's CFI gives each function whose address is taken an
 * entry in a jump table, and a pointer to the function is a pointer to that entry.
 */
#ifndef WC_SYMBOL_JUMP_TABLES_H
#define WC_SYMBOL_JUMP_TABLES_H

#include <linux/types.h>

#ifdef WC_JUMP_TABLES

/**
 * wc_jump_tables_follow() - Resolve a function pointer to the function itself
 * @addr: any address
 *
 * Context: In a hit, or under wc_mutex.
 * Return: The target of the jump table entry at @addr, or @addr if it is not an entry.
 */
unsigned long wc_jump_tables_follow(unsigned long addr);

/**
 * wc_jump_tables_lead_to() - Check whether a function has a jump table entry
 * @function: the start of the function
 *
 * Context: In a hit, or under wc_mutex.
 * Return: true if an entry in the function's own module, or in vmlinux, branches to it.
 */
bool wc_jump_tables_lead_to(unsigned long function);

/* Finds the jump table of vmlinux. Called once, at load. */
void wc_jump_tables_init(void);

#else

static inline unsigned long wc_jump_tables_follow(unsigned long addr) { return addr; }
static inline bool wc_jump_tables_lead_to(unsigned long function) { return false; }
static inline void wc_jump_tables_init(void) {}

#endif

#endif
