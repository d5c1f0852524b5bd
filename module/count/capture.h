/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds a hit's caller, and its stack if asked, and puts them in the hit's key. */
#ifndef WC_COUNT_CAPTURE_H
#define WC_COUNT_CAPTURE_H

#include "hit.h"
#include "skip.h"

struct wc_capture {
	unsigned int level;
	unsigned int depth;	/* of the stack to keep, or 0 */
	unsigned int want;	/* frames to walk at first */
	bool by_target;		/* keep level 0 in the key, to tell a glob's functions apart */
	bool name_entry;	/* level 0 is needed */
	bool direct;		/* a function's direct caller may be all that is needed */
	struct wc_skip *skip;	/* or NULL */
};

/*
 * Sets the members that follow from level, depth, by_target and skip.
 * @try_direct: hits may come from a function's entry, whose direct caller is likely the answer.
 */
void wc_capture_prepare(struct wc_capture *capture, bool try_direct);

/* In a hit. Sets the key's target, caller, depth and frames. */
void wc_capture_walk(struct wc_hit *hit, const struct wc_capture *capture);

/* After a walk: the caller is at @level, and the key keeps at most @most frames. */
static __always_inline unsigned long wc_capture_finish(struct wc_hit *hit, unsigned int level,
						       unsigned long most, bool by_target)
{
	const struct wc_walk *walk = &hit->walk;
	unsigned long depth = min(walk->depth, most);
	struct wc_key *key = &hit->key;

	key->caller = key->frames[level];
	/* The code that an interrupt broke into called nothing. */
	if (unlikely(level >= walk->depth || (walk->boundary && level >= walk->boundary)))
		key->caller = WC_SYMBOL_UNKNOWN;
	hit->caller_level = level;
	key->target = by_target ? key->frames[0] : 0;

	/* The padding is also the mark of a cut stack. */
	__builtin_memset(&key->frames[depth], WC_SYMBOL_UNKNOWN, sizeof(struct wc_key_pair));
	if (unlikely(walk->step == WC_STEP_CUT) && depth < most &&
	    (!depth || key->frames[depth - 1] != WC_SYMBOL_UNKNOWN))
		depth++;
	key->depth = depth;
	return depth;
}

/* wc_capture_walk() for one target's stack, with its caller at level 1. Returns the depth. */
static __always_inline unsigned long wc_capture_stack(struct wc_hit *hit,
						      const struct wc_capture *capture)
{
	unsigned long most = capture->depth;

	wc_walk_begin(&hit->walk, hit->key.frames, most, true);
	return wc_capture_finish(hit, 1, most, false);
}

/* In a hit. Does a skip pattern match the frame at @level? */
static __always_inline bool wc_capture_skips(struct wc_hit *hit, struct wc_skip *skip,
					     unsigned int level)
{
	u32 symbol = hit->key.frames[level];
	unsigned long verdict = wc_skip_verdict(skip, symbol);

	if (unlikely(!(verdict & WC_SKIP_DECIDED)))
		return wc_skip_decide(skip, symbol, wc_walk_name(&hit->walk, level));
	return verdict & WC_SKIP_MATCHES;
}

/* Finds a hooked function's direct caller in the site cache, or returns false: walk after all. */
static __always_inline bool wc_capture_direct(struct wc_hit *hit, const struct wc_capture *capture,
					      struct wc_skip *skip)
{
	const struct wc_origin *origin = &hit->walk.origin;
	const struct wc_site *site;

	/* At level 0, the direct caller is the answer only if the function itself is skipped. */
	if (skip && !capture->level) {
		site = wc_sites_find(hit->walk.sites, origin->function ^ WC_PLACE_EXACT);
		if (!site)
			return false;
		hit->key.frames[0] = site->symbol;
		if (!wc_capture_skips(hit, skip, 0))
			return false;
	}
	site = wc_sites_find(hit->walk.sites, origin->cursor.ip);
	if (unlikely(!site) || wc_site_calls_other(site, origin->function))
		return false;
	if (skip) {
		hit->key.frames[1] = site->symbol;
		if (wc_capture_skips(hit, skip, 1))
			return false;
	}
	hit->key.target = 0;
	hit->key.caller = site->symbol;
	hit->key.depth = 0;
	return true;
}

/**
 * wc_capture() - Find a hit's caller, with no walk if that can be done
 * @hit: its key's target, caller, depth and frames are set
 * @capture: what to find
 * @is_function: the hit is at a function's entry. Pass a constant true if
 *		 @capture->direct says so already.
 * @skip: @capture->skip. Pass a constant NULL where there is known to be none.
 *
 * Context: In a hit.
 */
static __always_inline void wc_capture(struct wc_hit *hit, const struct wc_capture *capture,
				       bool is_function, struct wc_skip *skip)
{
	if (!is_function || !capture->direct || !wc_capture_direct(hit, capture, skip))
		wc_capture_walk(hit, capture);
}

/* In a hit. Walks to the direct caller of a hooked function, and says whether it is known. */
bool wc_capture_level_1(struct wc_hit *hit);

/* In a hit. Was the hooked function called by the function @name? */
bool wc_capture_called_by(struct wc_hit *hit, const char *name);

#endif
