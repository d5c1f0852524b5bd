// SPDX-License-Identifier: GPL-2.0-only
/* Finds an interrupt's handler on the stack. */
#include "interrupt.h"

static u32 if_kept(u32 symbol)
{
	return symbol == WC_SYMBOL_UNKEPT ? WC_SYMBOL_UNKNOWN : symbol;
}

u32 wc_function_symbol(struct wc_hit *hit, unsigned long function)
{
	const struct wc_site *site = wc_sites_find_exact(hit->walk.sites, function);

	if (likely(site))
		return site->symbol;
	return if_kept(wc_sites_get(&hit->scratch.sites, function ^ WC_PLACE_EXACT)->symbol);
}

u32 wc_interrupt_handler(struct wc_hit *hit)
{
	struct wc_walk *walk = &hit->walk;

	wc_walk_to_dispatcher(walk);
	if (walk->dispatcher)
		return wc_function_symbol(hit, walk->callback);
	if (walk->boundary || (walk->step == WC_STEP_END && walk->depth))
		return if_kept(walk->frames[(walk->boundary ?: walk->depth) - 1]);
	return WC_SYMBOL_UNKNOWN;
}
