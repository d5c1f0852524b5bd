/* SPDX-License-Identifier: GPL-2.0-only */
/* The tables that scripts/kallsyms.c puts in the read-only data of vmlinux. */
#ifndef WC_SYMBOL_KALLSYMS_TABLES_H
#define WC_SYMBOL_KALLSYMS_TABLES_H

#include <linux/types.h>

/* A token is at most this long, so a name's expansion overruns KSYM_NAME_LEN by no more. */
#define WC_MAX_TOKEN	64
#define WC_TOKENS	256

/* The symbols are in order of address. Each name is a length, and that many tokens. */
struct wc_kallsyms_tables {
	unsigned int count;
	const u32 *num_syms;		/* where the kernel keeps @count */
	const u8 *names, *names_end;
	const char *token_table;
	const u16 *token_index;		/* where each token begins in @token_table */
	u8 token_lens[WC_TOKENS];
	const s32 *offsets;
	unsigned long base;		/* of @offsets; 0 if each is relative to itself */
};

/* Where the offsets are. This has changed over time, and no header tells. */
enum wc_kallsyms_layout {
	WC_OFFSETS_FIRST,		/* before the other tables, followed by their base */
	WC_OFFSETS_LAST,		/* after the token index, followed by their base */
	WC_OFFSETS_SELF_RELATIVE,	/* after the token index, with no base */
	WC_NR_KALLSYMS_LAYOUTS,
};

/**
 * wc_kallsyms_find_names() - Search vmlinux for the tables of names, by their shape
 * @tables: receives all but the offsets and their base
 *
 * Context: Sleeps.
 * Return: true if it found readable tables. Check their contents before trusting them.
 */
bool wc_kallsyms_find_names(struct wc_kallsyms_tables *tables);

/* Sets the offsets and base as @layout has them. Returns false if they cannot be read there. */
bool wc_kallsyms_place_offsets(struct wc_kallsyms_tables *tables, enum wc_kallsyms_layout layout);

/* The address of symbol @i. With the wrong layout this reads other data, so KASAN must not look. */
static __no_kasan_or_inline unsigned long
wc_kallsyms_address(const struct wc_kallsyms_tables *tables, unsigned int i)
{
	s32 offset = tables->offsets[i];

	if (!tables->base)
		return (unsigned long)&tables->offsets[i] + offset;
	if (!IS_ENABLED(CONFIG_KALLSYMS_ABSOLUTE_PERCPU))
		return tables->base + (u32)offset;
	return offset >= 0 ? offset : tables->base - 1 - offset;
}

#endif
