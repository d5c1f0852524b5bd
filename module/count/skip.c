// SPDX-License-Identifier: GPL-2.0-only
/* Matches skip patterns, once for each symbol. */
#include <linux/mm.h>
#include <linux/slab.h>

#include "../symbol/names.h"
#include "../symbol/symbols.h"
#include "skip.h"

static bool any_matches(const struct wc_skip *skip, char *name)
{
	const char * const *more;
	const char *pattern;

	for (pattern = skip->patterns; *pattern; pattern += strlen(pattern) + 1)
		if (wc_name_matches(pattern, name))
			return true;
	for (more = skip->more; more && *more; more++)
		if (wc_name_matches(*more, name))
			return true;
	return false;
}

bool wc_skip_decide(struct wc_skip *skip, u32 symbol, char *name)
{
	unsigned int bit = symbol * WC_SKIP_BITS;
	unsigned long verdict = WC_SKIP_DECIDED;

	/* A frame with no name may be the caller, whatever the patterns say. */
	if (symbol != WC_SYMBOL_UNKNOWN && any_matches(skip, name))
		verdict |= WC_SKIP_MATCHES;
	if (symbol != WC_SYMBOL_UNKEPT)
		set_mask_bits(&skip->verdicts[BIT_WORD(bit)], 0, verdict << bit % BITS_PER_LONG);
	return verdict & WC_SKIP_MATCHES;
}

static size_t nr_words(void)
{
	return BITS_TO_LONGS(wc_symbols_ids() * WC_SKIP_BITS);
}

struct wc_skip *wc_skip_new(const char *list, const char * const *more)
{
	struct wc_skip *skip = kvzalloc(struct_size(skip, verdicts, nr_words()), GFP_KERNEL);

	if (!skip)
		return NULL;
	skip->more = more;
	skip->patterns = kasprintf(GFP_KERNEL, "%s,", list ?: "");
	if (!skip->patterns) {
		kvfree(skip);
		return NULL;
	}
	strreplace(skip->patterns, ',', '\0');
	return skip;
}

struct wc_skip *wc_skip_for_probe(const char *list, const char *past)
{
	return list ? wc_skip_new(list, NULL) ?: ERR_PTR(-ENOMEM) : NULL;
}

void wc_skip_forget(struct wc_skip *skip)
{
	size_t i = skip ? nr_words() : 0;

	while (i--)
		WRITE_ONCE(skip->verdicts[i], 0);
}

void wc_skip_free(struct wc_skip *skip)
{
	if (skip)
		kfree(skip->patterns);
	kvfree(skip);
}
