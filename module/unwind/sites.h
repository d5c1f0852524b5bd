/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The site cache. A "site" is what is known about one code address: its symbol, its
 * unwind rule, and the function that the instruction before it calls.
 *
 * A "tail site" belongs to a return address and the function that returns there, when the
 * call instruction names a different function. It records whether that callee left by a
 * tail call, and so must be put back into the stack. For a callback, which no instruction
 * names, the pointer to it plus one stands in for the return address.
 */
#ifndef WC_UNWIND_SITES_H
#define WC_UNWIND_SITES_H

#include <linux/hash.h>

#include "../base/hints.h"
#include "../base/table.h"
#include "../symbol/decode.h"
#include "../symbol/text.h"
#include "callbacks.h"
#include "rule.h"
#include "tail.h"

/*
 * A "place" identifies a site. It is an address XORed with one of these kinds, which use
 * bits that are the same in all kernel addresses.
 */
#define WC_PLACE_RETURN	0ULL		/* a return address: looked up at the call before it */
#define WC_PLACE_EXACT	BIT_ULL(63)	/* an interrupted instruction, or a function's start */
#define WC_PLACE_TAIL	BIT_ULL(62)	/* a tail site, or the callee that it puts back */

static inline u64 wc_place_kind(u64 place)
{
	return (IS_ENABLED(CONFIG_64BIT) ? ~place : place) & (WC_PLACE_EXACT | WC_PLACE_TAIL);
}

static inline unsigned long wc_place_address(u64 place)
{
	return place ^ wc_place_kind(place);
}

/* Site flags, from the WC_NAME_* flags of the same names. A site with none is an ordinary frame. */
enum {
	WC_SITE_TRACER		= BIT(0),
	WC_SITE_WRAPPER		= BIT(1),
	WC_SITE_RETURN_HOOK	= BIT(2),
	WC_SITE_ENTRY		= BIT(3),
	/* The flags from this one up are an enum wc_runs, at a dispatcher's indirect call. */
	WC_SITE_RUNS		= BIT(4),
};

/* ->callee of any site with flags, so that checking the callee also checks for flags. */
#define WC_CALLEE_FLAGGED 1UL

/* While a site is in the table, only @next and @tail change. */
struct wc_site {
	u64 place;
	unsigned long callee;	/* target of the direct call before this address, or 0 */
	unsigned long function;	/* start of the containing function (tail site: inner one), or 0 */
	struct wc_rule rule;
	u8 flags;
	bool retired;		/* unlinked, and free once hits have ended; under wc_mutex */
	u32 symbol;		/* symbol id (tail site: the callee's, or WC_SYMBOL_UNKNOWN) */
	struct wc_site *next;
	struct wc_site *tail;	/* shortcut to this address's first cached tail site, or NULL */
};

/* Every bucket ends in a sentinel, so its first site can be read with no NULL check. */
struct wc_site_table {
	struct wc_site **buckets;
	unsigned long mask;	/* of a bucket's offset in bytes */
};

/* Scratch space for filling the cache. Each hit has its own. */
struct wc_site_scratch {
	struct wc_site site;		/* the result of the last cache miss */
	char symbol[WC_SYMBOL_SIZE];
	struct wc_tail_scratch tail;
};

/* Return addresses are spread evenly enough to be their own hash. */
static __always_inline struct wc_site **wc_sites_bucket(struct wc_site_table table,
							unsigned long ret)
{
	return (void *)table.buckets + (ret * (sizeof(void *) / WC_INSN_ALIGN) & table.mask);
}

/* Functions often start at multiples of 16, so here each 16 bytes share a bucket. */
static __always_inline struct wc_site **wc_sites_exact_bucket(struct wc_site_table table,
							      unsigned long addr)
{
	return (void *)table.buckets + (addr / (16 / sizeof(void *)) & table.mask);
}

/* In a hit. Searches @bucket for @place without taking a lock. */
static __always_inline const struct wc_site *wc_sites_search(struct wc_site **bucket, u64 place)
{
	const struct wc_site *site = wc_read_bucket(*bucket);

	while (unlikely(site->place != place)) {
		site = READ_ONCE(site->next);
		if (!site)
			return NULL;
	}
	wc_assume(site);
	return site;
}

/* In a hit. The site of the return address @ret, or NULL if it is not cached. */
static __always_inline const struct wc_site *wc_sites_find(struct wc_site_table table,
							   unsigned long ret)
{
	return wc_sites_search(wc_sites_bucket(table, ret), ret);
}

/* In a hit. The same for a function's start, or for an interrupted instruction. */
static __always_inline const struct wc_site *wc_sites_find_exact(struct wc_site_table table,
								 unsigned long addr)
{
	return wc_sites_search(wc_sites_exact_bucket(table, addr), addr ^ WC_PLACE_EXACT);
}

/* Is @site the one for the return address @ret, with a direct call to @callee before it? */
static __always_inline bool wc_site_is(const struct wc_site *site, unsigned long ret,
				       unsigned long callee)
{
	return wc_both(site->place == ret, site->callee == callee);
}

/*
 * The first test for a tail call: does the call before @site name a function other than
 * @inner, the function that will return to @site? If so, the callee may have left by a
 * jump.
 */
static __always_inline bool wc_site_calls_other(const struct wc_site *site, unsigned long inner)
{
	unsigned long callee = site->callee;

	if (likely(callee == inner))
		return false;
	/* Stop gcc merging all three tests into one branch, which slows the usual case. */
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
	const struct wc_site *site = wc_read_bucket(*wc_sites_tail_bucket(table, ret, inner));

	while (unlikely(site->function != inner) ||
	       unlikely(site->place != (ret ^ WC_PLACE_TAIL))) {
		site = READ_ONCE(site->next);
		if (!site)
			return NULL;
	}
	wc_assume(site);
	return site;
}

/**
 * wc_sites_get() - Find a site, filling the cache on a miss
 * @scratch: this hit's scratch space
 * @place: the address, and its kind
 *
 * Context: In a hit.
 * Return: The site, never NULL. After a miss it is in @scratch, and valid until the next call.
 */
const struct wc_site *wc_sites_get(struct wc_site_scratch *scratch, u64 place);

/**
 * wc_sites_tail_symbol() - Find the function that a tail call removed between two frames
 * @scratch: this hit's scratch space
 * @site: the outer frame's site, for which wc_site_calls_other() is true
 * @inner: the start of the inner frame's function
 * @work: what this walk has spent on tail call searches; a new search adds to it
 *
 * Context: In a hit.
 * Return: The function's symbol id, which may be WC_SYMBOL_UNKEPT; WC_SYMBOL_UNKNOWN if
 * there is no function to put back; or -E2BIG if a search is needed and the walk has used
 * up WC_TAIL_WORK_A_WALK.
 */
int wc_sites_tail_symbol(struct wc_site_scratch *scratch, const struct wc_site *site,
			 unsigned long inner, u8 *work);

/**
 * wc_sites_callback_symbol() - Find whether a running callback has left by a tail call
 * @scratch: this hit's scratch space
 * @callback: the pointer that a dispatcher has called
 * @inner: the start of the function that will return to the dispatcher
 * @work: as for wc_sites_tail_symbol()
 *
 * Context: In a hit.
 * Return: As for wc_sites_tail_symbol().
 */
int wc_sites_callback_symbol(struct wc_site_scratch *scratch, unsigned long callback,
			     unsigned long inner, u8 *work);

/**
 * wc_sites_name() - Look a place's symbol up in kallsyms, bypassing the cache
 * @scratch: this hit's scratch space; the symbol is written to @scratch->symbol
 * @place: the address and its kind. For WC_PLACE_TAIL, the address is the callee's, and
 *	   the symbol has no offset and ends in WC_TAIL_SUFFIX.
 *
 * Context: In a hit.
 * Return: The symbol's length.
 */
unsigned int wc_sites_name(struct wc_site_scratch *scratch, u64 place);

/**
 * wc_sites_retire() - Free the sites in a range of text, and all tail sites
 * @text: the range
 *
 * Sites that hits add meanwhile may survive. So if the text is going away, first make
 * sure that no hit can add a site in it.
 *
 * Context: Under wc_mutex. Sleeps.
 */
void wc_sites_retire(const struct wc_range *text);

/* The table's address and size, which never change, so that a walk can keep a copy. */
struct wc_site_table wc_sites_table(void);

void wc_sites_usage(struct wc_usage *usage);

/**
 * wc_sites_init() - Allocate the site cache, and set the unwinder up
 * @count: the number of sites, not counting the reserve
 *
 * Context: Sleeps. Call it after wc_text_init().
 * Return: 0 or -ENOMEM.
 */
int wc_sites_init(unsigned int count);
void wc_sites_cleanup(void);

#endif
