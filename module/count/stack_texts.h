/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Each CPU's cache of stacks that were formatted for events. Formatting one takes about as long
 * as walking it, and most events come from a few stacks.
 */
#ifndef WC_COUNT_STACK_TEXTS_H
#define WC_COUNT_STACK_TEXTS_H

#include <linux/sizes.h>

#include "counts.h"

#define WC_STACK_TEXTS 32

struct wc_stack_text {
	u64 row;		/* wc_row_identity(), or 0 */
	u32 len;
	char text[SZ_1K - sizeof(u64) - sizeof(u32)];
};

/* WC_STACK_TEXTS for each CPU, while there is a user. Changed under wc_mutex. */
extern struct wc_stack_text *wc_stack_texts;

/* In a hit of a user. The entry for @row, which may hold another's text; or NULL if it has none. */
static __always_inline struct wc_stack_text *wc_stack_text_of(const struct wc_hit *hit,
							      const struct wc_row *row)
{
	/* An NMI may have interrupted a hit that is using the entry. */
	if (unlikely(!hit->walk.guard.nmi || !row->pairs))
		return NULL;
	return &wc_stack_texts[raw_smp_processor_id() * WC_STACK_TEXTS +
			       row->slot % WC_STACK_TEXTS];
}

/* Adds a user. Sleeps, under wc_mutex. Returns 0 or -ENOMEM. */
int wc_stack_texts_get(void);

/* Drops a user, whose hits have ended. Under wc_mutex. */
void wc_stack_texts_put(void);

/* The bytes that the cache takes now. Under wc_mutex. */
size_t wc_stack_texts_memory(void);

#endif
