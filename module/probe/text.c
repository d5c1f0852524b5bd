// SPDX-License-Identifier: GPL-2.0-only
/* Copies the strings in a tracepoint's record, and spells symbols. */
#include "../symbol/jump_tables.h"
#include "text.h"

#define WC_NULL		"NULL"
#define WC_AT_START	"+0x0/"

/* A string's location has its offset in the low half, and its size in the high half. */
static int read_field(const struct wc_operand *operand, const void *record, char *to)
{
	const char *from = record + operand->offset;
	size_t size = operand->length;
	u32 location;

	if (operand->base != WC_BASE_ARRAY) {
		location = *(const u32 *)from;
		from = operand->base == WC_BASE_REL_LOC ? from + sizeof(location) : record;
		from += (u16)location;
		size = location >> 16;
	}
	size = strnlen(from, min_t(size_t, size, WC_TEXT_CUT));
	memcpy(to, from, size);
	return size;
}

/*
 * Text is named through the site cache, which forgets a module as it is unloaded. Any other
 * address, such as that of a variable, is looked up each time.
 */
static const char *symbol_at(struct wc_hit *hit, unsigned long addr)
{
	struct wc_site_scratch *scratch = &hit->scratch.sites;
	u64 place = addr ^ WC_PLACE_EXACT;
	const struct wc_site *site;

	if (!addr)
		return WC_NULL;
	if (!wc_compat_is_kernel_address(addr) || wc_place_kind(addr))
		return WC_UNKNOWN;
	site = wc_sites_find(hit->walk.sites, place);
	if (!site && (wc_range_has(&wc_vmlinux, addr) || wc_modules_find(addr)))
		site = wc_sites_get(scratch, place);
	if (site && site->symbol != WC_SYMBOL_UNKEPT)
		return wc_symbols[site->symbol]->text;
	wc_sites_name(scratch, place);
	return scratch->symbol;
}

/* A function's start is spelled with no offset. */
static int read_symbol(struct wc_hit *hit, unsigned long pointer, char *to)
{
	const char *at = symbol_at(hit, wc_jump_tables_follow(pointer));
	int len = 0;

	while (*at && len < WC_TEXT_CUT) {
		if (*at == '+' && str_has_prefix(at, WC_AT_START))
			at = strchrnul(at, ' ');
		else
			to[len++] = *at++;
	}
	return len;
}

int wc_text_read_other(const struct wc_operand *operand, struct wc_hit *hit, char *to)
{
	if (operand->form == WC_AS_STRING)
		return read_field(operand, hit->data, to);
	return wc_operand_read(operand, hit) ? read_symbol(hit, hit->operand, to) : -EFAULT;
}
