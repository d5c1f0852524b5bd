/* SPDX-License-Identifier: GPL-2.0-only */
/* Functions that are never the caller, and what has been decided about each symbol. */
#ifndef WC_SKIP_H
#define WC_SKIP_H

#include "hit.h"

#define WC_SKIP_DECIDED	1UL
#define WC_SKIP_MATCHES	2UL
#define WC_SKIP_BITS	2

struct wc_skip {
	char *patterns;			/* the user's, one after another, to an empty one */
	const char * const *more;	/* a watch's own */
	unsigned long verdicts[];	/* by symbol id */
};

bool wc_skip_decide(struct wc_skip *skip, struct wc_hit *hit, unsigned int level);

/* In a hit. Does a pattern match the frame at @level? */
static __always_inline bool wc_skip_matches(struct wc_skip *skip, struct wc_hit *hit,
					    unsigned int level)
{
	unsigned int bit = hit->key.frames[level] * WC_SKIP_BITS;
	unsigned long verdict = READ_ONCE(skip->verdicts[BIT_WORD(bit)]) >> bit % BITS_PER_LONG;

	if (unlikely(!(verdict & WC_SKIP_DECIDED)))
		return wc_skip_decide(skip, hit, level);
	return verdict & WC_SKIP_MATCHES;
}

/* @list is globs with commas between them, and @more ends in NULL. Either may be NULL. */
struct wc_skip *wc_skip_new(const char *list, const char * const *more);

/* Symbol ids are about to change their meaning. @skip may be NULL here. */
void wc_skip_forget(struct wc_skip *skip);
void wc_skip_free(struct wc_skip *skip);

#endif
