// SPDX-License-Identifier: GPL-2.0-only
/*
 * Lists the functions of vmlinux. No iterator over kallsyms is exported, and stepping
 * through the text with sprint_symbol() searches the tables afresh for each function. So
 * read the tables in order, if they can be found and they agree with sprint_symbol().
 */
#include <linux/ctype.h>
#include <linux/sched.h>
#include <linux/uaccess.h>

#include "../base/mutex.h"
#include "kallsyms.h"
#include "kallsyms_tables.h"
#include "names.h"
#include "text.h"

#define WC_X86_PADDING		16
#define WC_X86_PADDING_NAME	"__pfx_"
/* One symbol in so many is compared with sprint_symbol(), and at least so many must agree. */
#define WC_SAMPLE_STRIDE	256
#define WC_MIN_SAMPLES		16

/* x86 gives the NOPs before each function a symbol of their own, which doubles the symbols. */
static bool is_padding(unsigned long addr)
{
	const u64 nops = 0x9090909090909090ULL;
	u64 code[WC_X86_PADDING / sizeof(u64)];

	return IS_ENABLED(CONFIG_X86) &&
	       !copy_from_kernel_nofault(code, (void *)addr, sizeof(code)) &&
	       code[0] == nops && code[1] == nops;
}

static int list_by_stepping(char *name, wc_kallsyms_fn fn)
{
	unsigned long addr = wc_vmlinux.start + wc_vmlinux.size - 1;
	struct wc_text text;
	int err = 0;

	while (addr >= wc_vmlinux.start && !err) {
		wc_text_lookup(addr, false, name, &text);
		if (text.kind == WC_TEXT_NONE) {
			addr -= sizeof(long);
			continue;
		}
		addr = text.function.start;
		err = fn(addr, name);
		addr -= is_padding(addr - WC_X86_PADDING) ? WC_X86_PADDING + 1 : 1;
	}
	return err;
}

/* Returns the tokens of the name at *@at, and their number in @count. Moves *@at past them. */
static const u8 *next_name(const u8 **at, unsigned int *count)
{
	const u8 *tokens = *at;

	*count = *tokens++;
	if (*count & 0x80)
		*count = (*count & 0x7f) | *tokens++ << 7;
	*at = tokens + *count;
	return tokens;
}

/* Writes the symbol's type letter and name to @text, until it has @enough bytes or more. */
static void expand(const struct wc_kallsyms_tables *tables, const u8 *tokens, unsigned int count,
		   char *text, size_t enough)
{
	const char *end = text + enough, *token;
	size_t len;

	while (count-- && text < end) {
		token = tables->token_table + tables->token_index[*tokens];
		len = tables->token_lens[*tokens++];
		/* Nearly all tokens are short, and a copy of a fixed size needs no loop. */
		if (likely(len <= sizeof(u64)))
			memcpy(text, token, sizeof(u64));
		else
			memcpy(text, token, len);
		text += len;
	}
	*text = '\0';
}

static bool is_past_text(unsigned long addr)
{
	return addr >= wc_vmlinux.start + wc_vmlinux.size;
}

/* Of several symbols at one address, sprint_symbol() prints the first. */
static __always_inline bool is_first_in_text(const struct wc_kallsyms_tables *tables,
					     unsigned int i, unsigned long addr)
{
	return wc_range_has(&wc_vmlinux, addr) &&
	       (!i || wc_kallsyms_address(tables, i - 1) != addr);
}

static bool agrees_with_kernel(const struct wc_kallsyms_tables *tables, char *name)
{
	unsigned int i, count, agreed = 0;
	const u8 *at = tables->names, *tokens;
	unsigned long addr = 0;
	struct wc_text text;
	u32 stem;

	for (i = 0; i < tables->count; i++) {
		if (at >= tables->names_end)
			return false;
		tokens = next_name(&at, &count);
		if (at > tables->names_end)
			return false;
		if (i % WC_SAMPLE_STRIDE)
			continue;
		if (wc_kallsyms_address(tables, i) < addr)
			return false;
		addr = wc_kallsyms_address(tables, i);
		if (is_past_text(addr))
			break;
		if (!is_first_in_text(tables, i, addr))
			continue;
		wc_text_lookup(addr, false, name, &text);
		if (text.kind == WC_TEXT_NONE)
			continue;
		stem = wc_name_stem_hash(name);
		expand(tables, tokens, count, name, KSYM_NAME_LEN);
		if (text.function.start != addr || wc_name_stem_hash(name + 1) != stem)
			return false;
		agreed++;
	}
	return agreed >= WC_MIN_SAMPLES;
}

static int list_from_tables(const struct wc_kallsyms_tables *tables, char *name, wc_kallsyms_fn fn)
{
	const u8 *at = tables->names, *tokens;
	unsigned int i, count;
	unsigned long addr;
	int err = 0;

	for (i = 0; i < tables->count && !err; i++) {
		tokens = next_name(&at, &count);
		addr = wc_kallsyms_address(tables, i);
		if (is_past_text(addr))
			break;
		if (!is_first_in_text(tables, i, addr))
			continue;
		if (IS_ENABLED(CONFIG_X86) && i + 1 < tables->count &&
		    wc_kallsyms_address(tables, i + 1) - addr == WC_X86_PADDING) {
			expand(tables, tokens, count, name, sizeof(WC_X86_PADDING_NAME));
			if (!memcmp(name + 1, WC_X86_PADDING_NAME, strlen(WC_X86_PADDING_NAME)))
				continue;
		}
		expand(tables, tokens, count, name, KSYM_NAME_LEN);
		if (_tolower(name[0]) == 't' || _tolower(name[0]) == 'w')
			err = fn(addr, name + 1);
	}
	return err;
}

static bool find_tables(struct wc_kallsyms_tables *tables, char *name)
{
	enum wc_kallsyms_layout layout;

	if (wc_kallsyms_find_names(tables))
		for (layout = 0; layout < WC_NR_KALLSYMS_LAYOUTS; layout++)
			if (wc_kallsyms_place_offsets(tables, layout) &&
			    agrees_with_kernel(tables, name))
				return true;
	pr_notice("cannot read the tables of kallsyms: listing functions the slow way\n");
	return false;
}

int wc_kallsyms_list(char *name, wc_kallsyms_fn fn)
{
	struct wc_kallsyms_tables tables;

	lockdep_assert_held(&wc_mutex);
	/* WHOCALLED_WITHOUT=tables lets the tests mimic a kernel whose tables are not found. */
	if (!__is_defined(WC_NO_TABLES) && find_tables(&tables, name))
		return list_from_tables(&tables, name, fn);
	return list_by_stepping(name, fn);
}
