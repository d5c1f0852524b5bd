// SPDX-License-Identifier: GPL-2.0-only
/*
 * Decides whether a function that was called, but is not on the stack, left by a tail
 * call and may be put back. It is not enough that the call instruction names the
 * function: the instruction may have been patched since, or be no call at all. So the
 * function's own code must contain a chain of jumps that either reaches the inner frame's
 * function or ends in an indirect jump.
 */
#include <linux/sizes.h>

#include "../symbol/decode.h"
#include "../symbol/names.h"
#include "../symbol/text.h"
#include "tail.h"

/* These bound one search, which runs with interrupts off. */
#define WC_TAIL_FUNCTIONS	12
#define WC_TAIL_LOOKUPS		96
#define WC_TAIL_BYTES		SZ_32K
/* This many look-ups of a name cost about as much as decoding a kilobyte. */
#define WC_LOOKUPS_A_KB		4

enum verdict { UNDECIDED, LEADS_THERE, SAME_FUNCTION };

struct search {
	char *symbol;
	struct wc_range inner;
	bool inner_is_cold;
	bool indirect;		/* some function on the way jumps through a pointer */
	unsigned long filler;	/* the last target that was a return thunk */
	unsigned int lookups, bytes, count;
	struct wc_range functions[WC_TAIL_FUNCTIONS];
};

static bool seen(const struct search *search, unsigned long addr)
{
	unsigned int i;

	for (i = 0; i < search->count; i++)
		if (wc_range_has(&search->functions[i], addr))
			return true;
	return addr == search->filler;
}

/* Queues the function that a jump to @target enters, if it enters one. */
static void follow(struct search *search, unsigned long target)
{
	struct wc_text text;
	unsigned int flags;

	if (seen(search, target) || search->lookups == WC_TAIL_LOOKUPS ||
	    !(wc_range_has(&wc_vmlinux, target) || wc_modules_find(target)))
		return;
	search->lookups++;
	wc_text_lookup(target, false, search->symbol, &text);
	flags = wc_name_flags(search->symbol);
	if (flags & WC_NAME_THUNK)
		search->indirect = true;
	else if (flags & WC_NAME_FILLER)
		search->filler = target;
	else if ((text.function.start == target || flags & WC_NAME_COLD) &&
		 search->count < WC_TAIL_FUNCTIONS)
		search->functions[search->count++] = text.function;
}

static enum verdict scan(struct search *search, unsigned int index)
{
	const struct wc_range *function = &search->functions[index];
	unsigned long size = min_t(unsigned long, function->size, WC_TAIL_BYTES - search->bytes);
	unsigned long end = function->start + ALIGN_DOWN(size, WC_INSN_ALIGN), at, target;
	enum wc_jump jump;

	search->bytes += size;
	if (!wc_text_readable(function->start, size))
		return UNDECIDED;
	for (at = function->start; at < end; at += WC_INSN_ALIGN) {
		jump = wc_decode_jump(at, end, &target);
		if (jump == WC_JUMP_INDIRECT)
			search->indirect = true;
		if (jump != WC_JUMP_DIRECT)
			continue;
		if (search->inner_is_cold && wc_range_has(&search->inner, target))
			return index ? LEADS_THERE : SAME_FUNCTION;
		if (target == search->inner.start)
			return LEADS_THERE;
		follow(search, target);
	}
	return UNDECIDED;
}

bool wc_tail_leads_to(struct wc_tail_scratch *scratch, unsigned long callee, unsigned long inner,
		      bool may_be_indirect)
{
	struct search search = { .symbol = scratch->symbol, .count = 1 };
	enum verdict verdict = UNDECIDED;
	struct wc_text text;
	unsigned int i, name_len;

	scratch->work = 1;
	wc_text_lookup(callee, false, scratch->symbol, &text);
	if (text.kind < WC_TEXT_INIT || text.function.start != callee ||
	    wc_name_flags(scratch->symbol) & ~(WC_NAME_CLONE | WC_NAME_PART))
		return false;
	search.functions[0] = text.function;
	name_len = text.name_len;

	wc_text_lookup(inner, false, scratch->inner, &text);
	search.inner = text.function;
	search.inner_is_cold = wc_name_flags(scratch->inner) & WC_NAME_COLD;
	if (!strncmp(scratch->symbol, scratch->inner, name_len) &&
	    str_has_prefix(scratch->inner + name_len, ".cold"))
		return false;

	for (i = 0; i < search.count && verdict == UNDECIDED; i++)
		verdict = scan(&search, i);
	scratch->work += search.bytes / SZ_1K + search.lookups / WC_LOOKUPS_A_KB;
	return verdict == UNDECIDED ? may_be_indirect && search.indirect : verdict == LEADS_THERE;
}
