/* SPDX-License-Identifier: GPL-2.0-only */
/* The functions to look past for a caller, and a verdict for each symbol. */
#ifndef WC_COUNT_SKIP_H
#define WC_COUNT_SKIP_H

#include <linux/compiler.h>

#include "../../trace/abi.h"
#include "../base/lock.h"

/*
 * A verdict has neither bit until it is decided. Only what "past" skips has both: it is the
 * caller if no frame beyond it can be.
 */
#define WC_SKIP_ELIGIBLE	1UL
#define WC_SKIP_MATCHES		2UL
/* Beside one of those: the symbol is in the list @excused. */
#define WC_SKIP_EXCUSED		4UL

/* What a probe with the option "past" needs besides its patterns. */
struct wc_past {
	char target[WC_MAX_NAME];
	struct wc_lock lock;	/* taken to add a name; readers need only @used */
	unsigned int used;	/* bytes of @names */
	bool cut;		/* a name did not fit */
	char names[1024];	/* of the functions that were skipped, each with its NUL */
};

struct wc_skip {
	char *patterns;			/* the user's, NUL-separated; an empty one ends them */
	const char * const *more;	/* a list from plumbing.h, or NULL */
	const char * const *excused;	/* likewise; set it before the first hit */
	struct wc_past *past;		/* or NULL */
	u8 verdicts[];			/* by symbol id */
};

/* Any context. The WC_SKIP_* bits of @symbol. */
static __always_inline unsigned long wc_skip_verdict(const struct wc_skip *skip, u32 symbol)
{
	return READ_ONCE(skip->verdicts[symbol]);
}

/**
 * wc_skip_decide() - Match the patterns against a symbol, and remember the verdict
 * @skip: the patterns
 * @symbol: the symbol's id
 * @name: a copy of its text, which is modified during the call and restored
 *
 * Context: In a hit.
 * Return: The WC_SKIP_* bits.
 */
unsigned long wc_skip_decide(struct wc_skip *skip, u32 symbol, char *name);

/**
 * wc_skip_new() - Allocate a set of skip patterns
 * @list: comma-separated globs, which are copied; or NULL
 * @more: a list from plumbing.h, or NULL
 *
 * Context: Sleeps.
 * Return: The set, for wc_skip_free(); or NULL if there is no memory.
 */
struct wc_skip *wc_skip_new(const char *list, const char * const *more);

/**
 * wc_skip_for_probe() - Allocate the skip patterns of a probe
 * @list: the globs of skip=, or NULL
 * @past: the probe's target, to look past its subsystem too; or NULL
 *
 * Context: Sleeps.
 * Return: The set, for wc_skip_free(); NULL if nothing is to be skipped; or an ERR_PTR().
 */
struct wc_skip *wc_skip_for_probe(const char *list, const char *past);

/**
 * wc_skip_forget() - Drop the cached verdicts, before a sweep lets symbol ids be reused
 * @skip: the patterns, or NULL
 *
 * Context: Any. Hits may use @skip meanwhile.
 */
void wc_skip_forget(struct wc_skip *skip);
void wc_skip_free(struct wc_skip *skip);

#endif
