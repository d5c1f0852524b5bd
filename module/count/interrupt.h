/* SPDX-License-Identifier: GPL-2.0-only */
/* Names the handler of the interrupt that a hit is in. */
#ifndef WC_COUNT_INTERRUPT_H
#define WC_COUNT_INTERRUPT_H

#include "hit.h"

/* In a hit. The symbol id of the function that starts at @function, or WC_SYMBOL_UNKNOWN. */
u32 wc_function_symbol(struct wc_hit *hit, unsigned long function);

/**
 * wc_interrupt_handler() - Walk up to the handler of the current interrupt
 * @hit: a hit in an interrupt. Its key's frames are overwritten, so capture them afterwards.
 *
 * The handler is the function that the innermost dispatcher ran. Where no dispatcher
 * lies between the hit and the interrupt's entry, it is that entry.
 *
 * Context: In a hit.
 * Return: A symbol id, or WC_SYMBOL_UNKNOWN.
 */
u32 wc_interrupt_handler(struct wc_hit *hit);

#endif
