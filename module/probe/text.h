/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads an operand as text: the string that it points to, or its symbol. */
#ifndef WC_PROBE_TEXT_H
#define WC_PROBE_TEXT_H

#include "../base/peek.h"
#include "../symbol/jump_tables.h"
#include "operand.h"

/* The length that stands for a text of more than WC_MAX_TEXT bytes. */
#define WC_TEXT_CUT	(WC_MAX_TEXT + 1)

/* The size of a buffer for a text, with room for the zeroes that end a key. */
#define WC_TEXT_ROOM	(WC_TEXT_CUT + sizeof(struct wc_key_pair))

static_assert(sizeof_field(struct wc_key, frames) >= WC_MAX_DEPTH * sizeof(u32) + WC_TEXT_ROOM);

/* In a hit. The slow path of wc_pointer_symbol(). */
u32 wc_pointer_symbol_slowly(struct wc_hit *hit, unsigned long addr);

/* In a hit. The id of the symbol at @pointer, or WC_SYMBOL_UNKEPT if it has none. */
static __always_inline u32 wc_pointer_symbol(struct wc_hit *hit, unsigned long pointer)
{
	unsigned long addr = wc_jump_tables_follow(pointer);
	const struct wc_site *site;

	if (unlikely(wc_place_kind(addr)))
		return WC_SYMBOL_UNKEPT;
	site = wc_sites_find_exact(hit->walk.sites, addr);
	return likely(site) ? site->symbol : wc_pointer_symbol_slowly(hit, addr);
}

/* Any context. Copies @symbol, with no offset if that is 0. Otherwise like wc_text_read(). */
int wc_text_of_symbol(const char *symbol, char *to);

/* In a hit. wc_text_read() for all but the strings that a pointer leads to. */
int wc_text_read_other(const struct wc_operand *operand, struct wc_hit *hit, char *to);

/**
 * wc_text_read() - Copy the text of an operand
 * @operand: a bound operand for which wc_operand_is_text() holds
 * @hit: the current hit
 * @to: WC_TEXT_ROOM bytes. The copy need not end in a NUL.
 * @want: how much of the text the caller needs, at most WC_TEXT_CUT
 *
 * Context: In a hit.
 * Return: The text's length; or at least @want if it is that long; or -EFAULT.
 */
static __always_inline int wc_text_read(const struct wc_operand *operand, struct wc_hit *hit,
					char *to, unsigned int want)
{
	if (operand->form == WC_AS_SYMBOL || operand->length)
		return wc_text_read_other(operand, hit, to);
	if (!wc_operand_read(operand, hit))
		return -EFAULT;
	return wc_peek_text(to, hit->operand + operand->addend, want, !wc_hit_context(hit));
}

#endif
