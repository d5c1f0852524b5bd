// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds the tables of kallsyms, none of which is exported. They lie in this order:
 *
 *   num_syms, names, markers, [seqs_of_names], token_table, token_index
 *
 * The token index and the markers are arrays that rise from 0 in small steps, which is
 * how they are recognised. Every read of the search is one that cannot fault.
 */
#include <linux/sched/task.h>
#include <linux/sizes.h>
#include <linux/uaccess.h>

#include "kallsyms_tables.h"
#include "text.h"

/* Each marker is the offset in the names of the next so many symbols. */
#define WC_MARKER_SYMBOLS	256
#define WC_MARKER_SPAN		(WC_MARKER_SYMBOLS * KSYM_NAME_LEN)
/* More than seqs_of_names takes, at three bytes for each symbol. */
#define WC_MAX_SEQS		SZ_4M

/* The shape of an array that rises from 0. */
struct series {
	unsigned int size;		/* of an element */
	unsigned int stride;		/* less than the array's size in bytes */
	u32 min_step, max_step, max;
};

static const struct series token_index = {
	.size = sizeof(u16),
	.stride = (WC_TOKENS - 2) * sizeof(u16),
	.min_step = 1,
	.max_step = WC_MAX_TOKEN,
	.max = WC_TOKENS * WC_MAX_TOKEN,
};

static const struct series markers = {
	.size = sizeof(u32),
	.stride = 16 * sizeof(u32),
	.min_step = 2 * WC_MARKER_SYMBOLS,
	.max_step = WC_MARKER_SPAN,
	.max = SZ_64M,
};

/* Reads a u16 or a u32, or returns U32_MAX. */
static u32 number_at(unsigned long addr, unsigned int size)
{
	union { u16 half; u32 whole; } number;

	if (copy_from_kernel_nofault(&number, (void *)addr, size))
		return U32_MAX;
	return size == sizeof(u16) ? number.half : number.whole;
}

static bool rises_after(const struct series *series, unsigned long addr)
{
	u32 step = number_at(addr + series->size, series->size) - number_at(addr, series->size);

	return step >= series->min_step && step <= series->max_step;
}

/*
 * If @addr is in such an array, after its first element: returns the array's address, and
 * sets @count to the number of elements that rise. Otherwise returns 0.
 */
static unsigned long series_around(const struct series *series, unsigned long addr,
				   unsigned int *count)
{
	u32 number = number_at(addr, series->size);

	if (!number || number > series->max)
		return 0;
	do {
		addr -= series->size;
		if (!rises_after(series, addr))
			return 0;
	} while (number_at(addr, series->size));
	for (*count = 1; rises_after(series, addr + (*count - 1) * series->size); ++*count)
		;
	return addr;
}

/* A digit is always its own token, so the table has "0" and "1" where the index says. */
static bool find_token_table(struct wc_kallsyms_tables *tables)
{
	static const char digits[] = { '0', '\0', '1', '\0' };
	const unsigned long index = (unsigned long)tables->token_index;
	const unsigned long highest = index - number_at(index + (WC_TOKENS - 1) * sizeof(u16),
							sizeof(u16));
	const u32 zero = number_at(index + '0' * sizeof(u16), sizeof(u16));
	char found[sizeof(digits)];
	unsigned long table;

	for (table = highest; table > highest - WC_MAX_TOKEN; table--) {
		if (!copy_from_kernel_nofault(found, (void *)table + zero, sizeof(found)) &&
		    !memcmp(found, digits, sizeof(digits))) {
			tables->token_table = (const char *)table;
			return true;
		}
	}
	return false;
}

/* The names end at the markers. Before them is a count of symbols that needs so many markers. */
static bool find_count(struct wc_kallsyms_tables *tables, unsigned long first_marker,
		       unsigned int nr_markers)
{
	u32 last = number_at(first_marker + (nr_markers - 1) * sizeof(u32), sizeof(u32));
	const unsigned long highest = ALIGN_DOWN(first_marker - last, sizeof(u32));
	unsigned long addr;

	for (addr = highest; addr > highest - WC_MARKER_SPAN; addr -= sizeof(u32)) {
		tables->count = number_at(addr, sizeof(u32));
		if ((tables->count - 1) / WC_MARKER_SYMBOLS != nr_markers - 1)
			continue;
		tables->num_syms = (const u32 *)addr;
		addr += sizeof(u32);
		/* No name is empty, so a zero here is padding. */
		tables->names = (const u8 *)addr + (number_at(addr, sizeof(u32)) ? 0 : sizeof(u32));
		tables->names_end = (const u8 *)first_marker;
		return true;
	}
	return false;
}

static bool find_names(struct wc_kallsyms_tables *tables)
{
	const unsigned long top = ALIGN_DOWN((unsigned long)tables->token_table, sizeof(u32));
	unsigned long addr, start;
	unsigned int count;

	for (addr = top - markers.stride; addr > top - WC_MAX_SEQS; addr -= markers.stride) {
		start = series_around(&markers, addr, &count);
		if (start && find_count(tables, start, count))
			return wc_text_readable((unsigned long)tables->names,
						(const u8 *)(tables->token_index + WC_TOKENS) -
						tables->names);
	}
	return false;
}

static void measure_tokens(struct wc_kallsyms_tables *tables)
{
	unsigned int i;

	for (i = 0; i < WC_TOKENS; i++)
		tables->token_lens[i] = strnlen(tables->token_table + tables->token_index[i],
						WC_MAX_TOKEN);
}

/* The read-only data lies between the text and the data, which init_task is in. */
bool wc_kallsyms_find_names(struct wc_kallsyms_tables *tables)
{
	unsigned long addr = ALIGN(wc_vmlinux.start, sizeof(u16));
	unsigned int count;

	for (; addr < (unsigned long)&init_task; addr += token_index.stride) {
		tables->token_index = (const u16 *)series_around(&token_index, addr, &count);
		if (tables->token_index && count >= WC_TOKENS && find_token_table(tables)) {
			if (!find_names(tables))
				return false;
			measure_tokens(tables);
			return true;
		}
		if (addr % SZ_1M < token_index.stride)
			cond_resched();
	}
	return false;
}

bool wc_kallsyms_place_offsets(struct wc_kallsyms_tables *tables, enum wc_kallsyms_layout layout)
{
	const size_t size = ALIGN(tables->count * sizeof(s32), sizeof(long));
	const void *offsets = tables->token_index + WC_TOKENS;

	if (layout == WC_OFFSETS_FIRST)
		offsets = (const void *)tables->num_syms - sizeof(tables->base) - size;
	tables->offsets = offsets;
	tables->base = 0;
	return wc_text_readable((unsigned long)offsets, size) &&
	       (layout == WC_OFFSETS_SELF_RELATIVE ||
		!copy_from_kernel_nofault(&tables->base, offsets + size, sizeof(tables->base)));
}
