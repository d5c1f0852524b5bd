/* SPDX-License-Identifier: GPL-2.0-only */
/* The site cache: from an address to its symbol, its unwind rule and its callee. */
#ifndef WC_UNWIND_SITES_H
#define WC_UNWIND_SITES_H

#include <linux/hash.h>

#include "../base/table.h"
#include "../symbol/text.h"
#include "rule.h"
#include "tail.h"

/* A place is an address, with one of these mixed into bits that no two addresses differ in. */
#define WC_PLACE_RETURN	0ULL		/* named and unwound at the call before it */
#define WC_PLACE_EXACT	BIT_ULL(63)	/* an interrupted instruction, or a function's start */
#define WC_PLACE_TAIL	BIT_ULL(62)	/* what a return address called, which then left */

static inline u64 wc_place_kind(u64 place)
{
	return (IS_ENABLED(CONFIG_64BIT) ? ~place : place) & (WC_PLACE_EXACT | WC_PLACE_TAIL);
}

static inline unsigned long wc_place_address(u64 place)
{
	return place ^ wc_place_kind(place);
}

/* A site with none of these is walked through with no further thought. */
enum {
	WC_SITE_TRACER		= BIT(0),
	WC_SITE_WRAPPER		= BIT(1),
	WC_SITE_RETURN_HOOK	= BIT(2),
	WC_SITE_ENTRY		= BIT(3),
};

/* The callee of a site that has flags, so that one comparison tells a plain frame. */
#define WC_CALLEE_FLAGGED 1UL

/* But for its links, a site never changes while it is in the table. */
struct wc_site {
	u64 place;
	unsigned long callee;	/* what the instruction before us calls directly, or 0 */
	unsigned long function;	/* the start of ours, or 0; of a tail site, the inner frame's */
	u32 symbol;		/* of a tail site, WC_SYMBOL_UNKNOWN if there is none to put back */
	struct wc_rule rule;
	u8 flags;
	bool retired;		/* waits for hits to end before it is free; under wc_mutex */
	struct wc_site *next;
	struct wc_site *tail;	/* the first of our tail sites to be cached, or NULL */
};

/* Every bucket ends in a site that matches nothing, so its first can be read untested. */
struct wc_site_table {
	struct wc_site **buckets;
	unsigned int shift;
};

/* A hit's room for filling the cache. */
struct wc_site_scratch {
	struct wc_site site;		/* one that is not in the cache */
	char symbol[WC_SYMBOL_SIZE];
	struct wc_tail_scratch tail;
};

static __always_inline struct wc_site **wc_sites_bucket(struct wc_site_table table, u64 place)
{
	return &table.buckets[(u32)place * GOLDEN_RATIO_32 >> table.shift];
}

/* In a hit. Takes no lock. Returns NULL if @place is not cached. */
static __always_inline const struct wc_site *wc_sites_find(struct wc_site_table table, u64 place)
{
	const struct wc_site *site = READ_ONCE(*wc_sites_bucket(table, place));

	while (unlikely(site->place != place)) {
		site = READ_ONCE(site->next);
		if (!site)
			return NULL;
	}
	/* Spare the caller's test for NULL: kernels are built not to infer this from a read. */
	if (!site)
		__builtin_unreachable();
	return site;
}

/* Is @site the one for the return address @ret, with a direct call to @callee before it? */
static __always_inline bool wc_site_is(const struct wc_site *site, unsigned long ret,
				       unsigned long callee)
{
	return wc_both(site->place == ret, site->callee == callee);
}

/*
 * The test for a tail call: does the call before @site name another function than
 * @inner, the one that is going to return there? Then that one may have left by a jump.
 */
static __always_inline bool wc_site_calls_other(const struct wc_site *site, unsigned long inner)
{
	unsigned long callee = site->callee;

	if (likely(callee == inner))
		return false;
	/* Stop gcc making one branch of all three tests, which slows the usual case. */
	OPTIMIZER_HIDE_VAR(callee);
	return callee && inner;
}

static __always_inline struct wc_site **wc_sites_tail_bucket(struct wc_site_table table,
							     unsigned long ret, unsigned long inner)
{
	return wc_sites_bucket(table, ret + inner);
}

/* In a hit. The tail site between the return address @ret and the function @inner, or NULL. */
static __always_inline const struct wc_site *wc_sites_find_tail(struct wc_site_table table,
								unsigned long ret,
								unsigned long inner)
{
	const struct wc_site *site = READ_ONCE(*wc_sites_tail_bucket(table, ret, inner));

	while (unlikely(site->function != inner) || unlikely(site->place != (ret ^ WC_PLACE_TAIL))) {
		site = READ_ONCE(site->next);
		if (!site)
			break;
	}
	return site;
}

/**
 * wc_sites_get() - Find a site, filling the cache on a miss
 * @scratch: this hit's own
 * @place: the address, and its kind
 *
 * Context: In a hit.
 * Return: The site. One that could not be cached lies in @scratch, until the next call.
 */
const struct wc_site *wc_sites_get(struct wc_site_scratch *scratch, u64 place);

/**
 * wc_sites_tail_symbol() - Find the function to put back between two frames
 * @scratch: this hit's own
 * @site: the outer frame, for which wc_site_calls_other() is true
 * @inner: the start of the inner frame's function
 * @work: what this walk has spent on searches so far; a new search adds to it
 *
 * Context: In a hit.
 * Return: The function's symbol id; WC_SYMBOL_UNKNOWN if there is none to put back; or
 * -E2BIG if it takes a search, and the walk has done enough of those.
 */
int wc_sites_tail_symbol(struct wc_site_scratch *scratch, const struct wc_site *site,
			 unsigned long inner, u8 *work);

/* In a hit. Looks the symbol for @place up afresh, into scratch->symbol, and returns its length. */
unsigned int wc_sites_name(struct wc_site_scratch *scratch, u64 place);

/* Under wc_mutex, once no hit can add a site in @text. Sleeps. */
void wc_sites_retire(const struct wc_range *text);

/* A copy of what never changes, for a walk to keep at hand. */
struct wc_site_table wc_sites_table(void);

void wc_sites_usage(struct wc_usage *usage);
int wc_sites_init(unsigned int count);
void wc_sites_cleanup(void);

#endif
