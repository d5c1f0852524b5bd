/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Caches what was decided about each symbol's name, so that a hit need not match globs. The
 * cache is an array of wc_symbols_ids() bytes, in which 0 means undecided. Hits use it with no
 * lock, since two CPUs that decide at once write the same verdict.
 */
#ifndef WC_COUNT_VERDICTS_H
#define WC_COUNT_VERDICTS_H

#include "../symbol/symbols.h"

/* In a hit. All the symbols that found no room share one id, so that id gets no verdict. */
static inline void wc_verdicts_note(u8 *verdicts, u32 symbol, u8 verdict)
{
	if (symbol != WC_SYMBOL_UNKEPT)
		WRITE_ONCE(verdicts[symbol], verdict);
}

/* Any context. Call it before a sweep lets symbol ids be reused. */
static inline void wc_verdicts_forget(u8 *verdicts)
{
	size_t i = wc_symbols_ids();

	while (i--)
		WRITE_ONCE(verdicts[i], 0);
}

#endif
