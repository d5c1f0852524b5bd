// SPDX-License-Identifier: GPL-2.0-only
/* Matches skip patterns, once for each symbol. */
#include <linux/mm.h>
#include <linux/slab.h>

#include "../symbol/names.h"
#include "../symbol/plumbing.h"
#include "skip.h"
#include "verdicts.h"

static unsigned long judge(const struct wc_skip *skip, char *name)
{
	const char *pattern;

	for (pattern = skip->patterns; *pattern; pattern += strlen(pattern) + 1)
		if (wc_name_matches(pattern, name))
			return WC_SKIP_MATCHES;
	if (skip->more && wc_plumbing_has(skip->more, name))
		return WC_SKIP_MATCHES | (skip->past ? WC_SKIP_ELIGIBLE : 0);
	if (skip->past && wc_plumbing_wraps(name, skip->past->target))
		return WC_SKIP_MATCHES | WC_SKIP_ELIGIBLE;
	return WC_SKIP_ELIGIBLE;
}

static bool is_noted(const struct wc_past *past, const char *name)
{
	/* Pairs with the release in note_skipped(). */
	const char *end = past->names + smp_load_acquire(&past->used), *noted;

	for (noted = past->names; noted < end; noted += strlen(noted) + 1)
		if (wc_name_is(name, noted))
			return true;
	return false;
}

/*
 * The verdicts cannot serve as the list of names: a sweep frees the symbols that no row has.
 * Returns false if it must be tried again.
 */
static bool note_skipped(struct wc_past *past, const char *name)
{
	size_t len = wc_name_stem(name);

	if (READ_ONCE(past->cut) || is_noted(past, name))
		return true;
	if (!wc_lock_acquire(&past->lock))
		return false;
	if (past->used + len >= sizeof(past->names)) {
		WRITE_ONCE(past->cut, true);
	} else if (!is_noted(past, name)) {
		memcpy(past->names + past->used, name, len);
		/* Readers take no lock, so publish the name only once it is whole. */
		smp_store_release(&past->used, past->used + len + 1);
	}
	wc_lock_release(&past->lock);
	return true;
}

unsigned long wc_skip_decide(struct wc_skip *skip, u32 symbol, char *name)
{
	/* A frame with no name may be the caller, whatever the patterns say. */
	unsigned long verdict = symbol == WC_SYMBOL_UNKNOWN ? WC_SKIP_ELIGIBLE : judge(skip, name);

	if (skip->excused && wc_plumbing_has(skip->excused, name))
		verdict |= WC_SKIP_EXCUSED;
	if (verdict & WC_SKIP_MATCHES && skip->past && !note_skipped(skip->past, name))
		return verdict;
	wc_verdicts_note(skip->verdicts, symbol, verdict);
	return verdict;
}

struct wc_skip *wc_skip_new(const char *list, const char * const *more)
{
	struct wc_skip *skip = kvzalloc(struct_size(skip, verdicts, wc_symbols_ids()), GFP_KERNEL);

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
	const char * const *plumbing;
	struct wc_skip *skip;

	if (!past)
		return list ? wc_skip_new(list, NULL) ?: ERR_PTR(-ENOMEM) : NULL;
	plumbing = wc_plumbing_of(past);
	/* Only a function can have a wrapper that is named after it. */
	if (!list && !plumbing && strpbrk(past, ":" WC_GLOB_CHARS))
		return NULL;
	skip = wc_skip_new(list, plumbing);
	if (skip)
		skip->past = kzalloc(sizeof(*skip->past), GFP_KERNEL);
	if (!skip || !skip->past) {
		wc_skip_free(skip);
		return ERR_PTR(-ENOMEM);
	}
	strscpy(skip->past->target, past, sizeof(skip->past->target));
	return skip;
}

void wc_skip_forget(struct wc_skip *skip)
{
	if (skip)
		wc_verdicts_forget(skip->verdicts);
}

void wc_skip_free(struct wc_skip *skip)
{
	if (!skip)
		return;
	kfree(skip->patterns);
	kfree(skip->past);
	kvfree(skip);
}
