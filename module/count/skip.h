/* SPDX-License-Identifier: GPL-2.0-only */
/* Functions that are never the caller, and what has been decided about each symbol. */
#ifndef WC_COUNT_SKIP_H
#define WC_COUNT_SKIP_H

#include <linux/bitops.h>
#include <linux/compiler.h>

#define WC_SKIP_DECIDED	1UL
#define WC_SKIP_MATCHES	2UL
#define WC_SKIP_BITS	2

struct wc_skip {
	char *patterns;			/* the user's, one after another, to an empty one */
	const char * const *more;	/* a watch's own */
	unsigned long verdicts[];	/* by symbol id */
};

/* Any context. What has been decided about @symbol, in the low WC_SKIP_BITS. */
static __always_inline unsigned long wc_skip_verdict(const struct wc_skip *skip, u32 symbol)
{
	unsigned int bit = symbol * WC_SKIP_BITS;

	return READ_ONCE(skip->verdicts[BIT_WORD(bit)]) >> bit % BITS_PER_LONG;
}

/**
 * wc_skip_decide() - Match the patterns against a symbol, and remember the verdict
 * @skip: the patterns
 * @symbol: the symbol's id
 * @name: a copy of its text, which is changed and put back
 *
 * Context: In a hit.
 * Return: true if a pattern matches.
 */
bool wc_skip_decide(struct wc_skip *skip, u32 symbol, char *name);

/* @list is globs with commas between them, and @more ends in NULL. Either may be NULL. */
struct wc_skip *wc_skip_new(const char *list, const char * const *more);

/* Symbol ids are about to change their meaning. @skip may be NULL here. */
void wc_skip_forget(struct wc_skip *skip);
void wc_skip_free(struct wc_skip *skip);

#endif
