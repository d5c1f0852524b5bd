/* SPDX-License-Identifier: GPL-2.0-only */
/* The site cache: from an address to its symbol, its unwind rule and its callee. */
#ifndef WC_SITES_H
#define WC_SITES_H

#include <linux/hash.h>

#include "compat/module.h"
#include "unwind/rule.h"
#include "tables.h"

struct wc_hit;

/* A key is an address, with one of these mixed into bits that no two addresses differ in. */
#define WC_KEY_RETURN	0ULL		/* named and unwound at the call before it */
#define WC_KEY_EXACT	BIT_ULL(63)	/* an interrupted instruction, or a function's start */
#define WC_KEY_TAIL	BIT_ULL(62)	/* what a return address called, which then left */

static inline u64 wc_key_kind(u64 key)
{
	return (IS_ENABLED(CONFIG_64BIT) ? ~key : key) & (WC_KEY_EXACT | WC_KEY_TAIL);
}

static inline unsigned long wc_key_address(u64 key)
{
	return key ^ wc_key_kind(key);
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
	u64 key;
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

static __always_inline struct wc_site **wc_sites_bucket(struct wc_site_table table, u64 key)
{
	return &table.buckets[(u32)key * GOLDEN_RATIO_32 >> table.shift];
}

/* In a hit. Takes no lock. Returns NULL if @key is not cached. */
static __always_inline const struct wc_site *wc_sites_find(struct wc_site_table table, u64 key)
{
	const struct wc_site *site = READ_ONCE(*wc_sites_bucket(table, key));

	while (unlikely(site->key != key)) {
		site = READ_ONCE(site->next);
		if (!site)
			break;
	}
	return site;
}

/* Is @site the one for the return address @ret, with a direct call to @callee before it? */
static __always_inline bool wc_site_is(const struct wc_site *site, unsigned long ret,
				       unsigned long callee)
{
	return wc_both(site->key == ret, site->callee == callee);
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

	while (unlikely(site->function != inner) || unlikely(site->key != (ret ^ WC_KEY_TAIL))) {
		site = READ_ONCE(site->next);
		if (!site)
			break;
	}
	return site;
}

/*
 * In a hit. These fill the cache on a miss. What cannot be cached is returned
 * in the hit's own site, which lasts until the next call.
 */
const struct wc_site *wc_sites_get(struct wc_hit *hit, u64 key);
u32 wc_sites_tail_symbol(struct wc_hit *hit, unsigned long ret, unsigned long callee,
			 unsigned long inner);

/* In a hit. Looks the symbol for @key up afresh, into hit->symbol, and returns its length. */
unsigned int wc_sites_name(struct wc_hit *hit, u64 key);

/* Under wc_mutex, once no hit can add a site in @text. Sleeps. */
void wc_sites_retire(const struct wc_range *text);

void wc_sites_usage(struct wc_usage *usage);
int wc_sites_init(unsigned int count);
void wc_sites_cleanup(void);

#endif
