/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds a hit's caller, and its stack if asked, and puts them in the hit's key. */
#ifndef WC_CAPTURE_H
#define WC_CAPTURE_H

#include "unwind/glide.h"

struct wc_capture {
	unsigned int level;
	unsigned int depth;	/* of the stack to keep, or 0 */
	unsigned int want;	/* frames to walk at first */
	bool by_target;		/* keep level 0 in the key, to tell a glob's functions apart */
	bool name_entry;	/* level 0 is needed */
	bool direct;		/* all that is needed is a function's direct caller */
	struct wc_skip *skip;	/* or NULL */
};

/* Sets the members that follow from level, depth, by_target and skip. */
void wc_capture_prepare(struct wc_capture *capture, bool is_function);

/* In a hit. Sets the key's target, caller, depth and frames. */
void wc_capture_walk(struct wc_hit *hit, const struct wc_capture *capture);

/* The same, for one target, and cheaper where the answer is a hooked function's direct caller. */
void wc_capture_nearby(struct wc_hit *hit, const struct wc_capture *capture);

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

	wc_walk_begin(hit, most, true);
	return wc_capture_finish(hit, 1, most, false);
}

/* wc_capture_walk() with no walk, for a direct capture; or false, if it takes one after all. */
static __always_inline bool wc_capture_direct(struct wc_hit *hit)
{
	const struct wc_origin *origin = &hit->walk.origin;
	const struct wc_site *site = wc_sites_find(hit->sites, origin->cursor.ip);

	if (unlikely(!site) || (site->callee != origin->function && site->callee))
		return false;
	hit->key.target = 0;
	hit->key.caller = site->symbol;
	hit->key.depth = 0;
	return true;
}

/* In a hit. Walks to the direct caller of a hooked function, and says whether it is known. */
bool wc_capture_level_1(struct wc_hit *hit);

/* In a hit, after a walk. A copy of the symbol at @level, which lasts until the next look-up. */
char *wc_capture_copy_frame(struct wc_hit *hit, unsigned int level);

/* In a hit. Was the hooked function called by the function @name? */
bool wc_capture_called_by(struct wc_hit *hit, const char *name);

#endif
