// SPDX-License-Identifier: GPL-2.0-only
/* Copies the strings in a tracepoint's record, and spells symbols. */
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

/* Only code goes into the site cache, which forgets a module as it is unloaded. */
u32 wc_pointer_symbol_slowly(struct wc_hit *hit, unsigned long addr)
{
	if (!wc_range_has(&wc_vmlinux, addr) && !wc_modules_find(addr))
		return WC_SYMBOL_UNKEPT;
	return wc_sites_get(&hit->scratch.sites, addr ^ WC_PLACE_EXACT)->symbol;
}

/* Any other address, such as that of a variable, is looked up each time. */
static const char *symbol_at(struct wc_hit *hit, unsigned long pointer)
{
	u32 id = wc_pointer_symbol(hit, pointer);
	struct wc_text text;

	if (id != WC_SYMBOL_UNKEPT)
		return wc_symbols[id]->text;
	if (!wc_compat_is_kernel_address(pointer))
		return pointer ? WC_UNKNOWN : WC_NULL;
	wc_text_lookup(wc_jump_tables_follow(pointer), false, hit->scratch.sites.symbol, &text);
	return hit->scratch.sites.symbol;
}

int wc_text_of_symbol(const char *symbol, char *to)
{
	int len = 0;

	while (*symbol && len < WC_TEXT_CUT) {
		if (*symbol == '+' && str_has_prefix(symbol, WC_AT_START))
			symbol = strchrnul(symbol, ' ');
		else
			to[len++] = *symbol++;
	}
	return len;
}

int wc_text_read_other(const struct wc_operand *operand, struct wc_hit *hit, char *to)
{
	if (operand->form == WC_AS_STRING)
		return read_field(operand, hit->data, to);
	if (!wc_operand_read(operand, hit))
		return -EFAULT;
	return wc_text_of_symbol(symbol_at(hit, hit->operand), to);
}
