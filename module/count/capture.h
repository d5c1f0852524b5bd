/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds a hit's caller, and its stack if asked, and puts them in the hit's key. */
#ifndef WC_COUNT_CAPTURE_H
#define WC_COUNT_CAPTURE_H

#include "hit.h"
#include "skip.h"

/* What a probe or watch wants to know about each hit's stack. */
struct wc_capture {
	unsigned int level;	/* the caller's level, before skipping; 0 is the target */
	unsigned int depth;	/* frames of stack to keep, or 0 */
	unsigned int want;	/* frames to walk at first */
	bool by_target;		/* keep level 0 in the key, to tell a glob's functions apart */
	bool name_entry;	/* the symbol of level 0 is needed */
	bool direct;		/* try wc_capture_direct() before walking */
	struct wc_skip *skip;	/* or NULL */
};

/**
 * wc_capture_prepare() - Derive want, name_entry and direct from the other members
 * @capture: its level, depth, by_target and skip must be set
 * @try_direct: hits may come from a function's entry, and its direct caller is likely to
 *		be the answer
 *
 * Context: Before any hit can use @capture.
 */
void wc_capture_prepare(struct wc_capture *capture, bool try_direct);

/**
 * wc_capture_deepen() - Keep more frames from now on, while hits are running
 * @capture: one that hits use only through wc_capture()
 * @depth: more than @capture->depth
 *
 * Context: Sleeps.
 */
void wc_capture_deepen(struct wc_capture *capture, unsigned int depth);

/**
 * wc_capture_walk() - Find a hit's caller by walking the stack
 * @hit: its key's target, caller, depth and frames are set
 * @capture: what to find
 *
 * Context: In a hit.
 */
void wc_capture_walk(struct wc_hit *hit, const struct wc_capture *capture);

/* The same, but returns false if a frame from level 1 to the caller is WC_SKIP_EXCUSED. */
bool wc_capture_unless_excused(struct wc_hit *hit, const struct wc_capture *capture);

/*
 * Completes the key after a walk, with the caller at @level and at most @most frames.
 * Returns the key's depth.
 */
static __always_inline unsigned long wc_capture_finish(struct wc_hit *hit, unsigned int level,
						       unsigned long most, bool by_target)
{
	const struct wc_walk *walk = &hit->walk;
	unsigned long depth = min(walk->depth, most);
	struct wc_key *key = &hit->key;

	key->caller = key->frames[level];
	/* Interrupted code did not call the interrupt handler, so it is never the caller. */
	if (unlikely(level >= walk->depth || (walk->boundary && level >= walk->boundary)))
		key->caller = WC_SYMBOL_UNKNOWN;
	hit->caller_level = level;
	key->target = by_target ? key->frames[0] : 0;

	/* A cut stack keeps the first word of padding as a final "?" frame. */
	wc_key_pad(key, depth);
	if (unlikely(walk->step == WC_STEP_CUT) && depth < most &&
	    (!depth || key->frames[depth - 1] != WC_SYMBOL_UNKNOWN))
		depth++;
	key->depth = depth;
	return depth;
}

/*
 * wc_capture_walk() specialised for a probe with stack=, the caller at level 1, no skip=
 * and no glob. Returns the key's depth.
 */
static __always_inline unsigned long wc_capture_stack(struct wc_hit *hit,
						      const struct wc_capture *capture)
{
	unsigned long most = capture->depth, depth;
	struct wc_key *key = &hit->key;

	if (unlikely(!wc_walk_begin(&hit->walk, key->frames, most, true)))
		return wc_capture_finish(hit, 1, most, false);
	/* Nothing was interrupted or cut. If there is no level 1, the padding makes it "?". */
	depth = min(hit->walk.depth, most);
	wc_key_pad(key, depth);
	key->caller = key->frames[1];
	hit->caller_level = 1;
	key->target = 0;
	key->depth = depth;
	return depth;
}

/* In a hit. The WC_SKIP_* bits of the frame at @level. */
static __always_inline unsigned long wc_capture_verdict(struct wc_hit *hit, struct wc_skip *skip,
							unsigned int level)
{
	u32 symbol = hit->key.frames[level];
	unsigned long verdict = wc_skip_verdict(skip, symbol);

	if (unlikely(!verdict))
		return wc_skip_decide(skip, symbol, wc_walk_name(&hit->walk, level));
	return verdict;
}

/* In a hit. Does a skip pattern match the frame at @level? */
static __always_inline bool wc_capture_skips(struct wc_hit *hit, struct wc_skip *skip,
					     unsigned int level)
{
	return wc_capture_verdict(hit, skip, level) & WC_SKIP_MATCHES;
}

/*
 * Finds a hooked function's direct caller in the site cache, without walking. Returns
 * false if a walk is needed after all. That includes a symbol that has no verdict yet, so that
 * there is no call here to save registers for.
 */
static __always_inline bool wc_capture_direct(struct wc_hit *hit, const struct wc_capture *capture,
					      struct wc_skip *skip)
{
	const struct wc_origin *origin = &hit->walk.origin;
	const struct wc_site *site;

	/* At level 0, the direct caller is the answer only if the function itself is skipped. */
	if (skip && !capture->level) {
		site = wc_sites_find_exact(hit->walk.sites, origin->function);
		if (!site || !(wc_skip_verdict(skip, site->symbol) & WC_SKIP_MATCHES))
			return false;
	}
	site = wc_sites_find(hit->walk.sites, origin->cursor.ip);
	if (unlikely(!site) || wc_site_calls_other(site, origin->function))
		return false;
	if (skip && unlikely(wc_skip_verdict(skip, site->symbol) != WC_SKIP_ELIGIBLE))
		return false;
	hit->key.target = 0;
	hit->key.caller = site->symbol;
	hit->key.depth = 0;
	return true;
}

/**
 * wc_capture() - Find a hit's caller, without walking the stack if possible
 * @hit: its key's target, caller, depth and frames are set
 * @capture: what to find
 * @is_function: the hit is at a function's entry. Pass a constant true if
 *		 @capture->direct is only ever set for such hits.
 * @skip: @capture->skip. Pass a constant NULL where there is known to be none.
 *
 * Context: In a hit.
 */
static __always_inline void wc_capture(struct wc_hit *hit, const struct wc_capture *capture,
				       bool is_function, struct wc_skip *skip)
{
	if (!is_function || !READ_ONCE(capture->direct) || !wc_capture_direct(hit, capture, skip))
		wc_capture_walk(hit, capture);
}

/**
 * wc_capture_level_1() - Walk to the direct caller of a hooked function
 * @hit: the caller's symbol id is left in its key.frames[1]
 *
 * Context: In a hit.
 * Return: true if the walk got that far.
 */
bool wc_capture_level_1(struct wc_hit *hit);

#endif
