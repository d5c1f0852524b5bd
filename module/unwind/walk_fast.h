/* SPDX-License-Identifier: GPL-2.0-only */
/* The walk's inline fast path. It does what walk.c would, for ordinary frames that are cached. */
#ifndef WC_UNWIND_WALK_FAST_H
#define WC_UNWIND_WALK_FAST_H

#include "../symbol/decode.h"
#include "../symbol/symbols.h"
#include "walk_state.h"

static __always_inline void wc_walk_reset(struct wc_walk *walk)
{
	walk->detours = 0;
	walk->step = WC_STEP_RETURN;
	walk->boundary = 0;
	walk->resume = 0;
	walk->dispatcher = 0;
	walk->from_saved = false;
	walk->unwrapping = false;
	walk->tail_work = 0;
}

/**
 * wc_walk_fast() - Add frames for as long as they are ordinary and cached
 * @walk: updated to where the loop stopped
 * @frames: @walk->frames
 * @cursor: where to start
 * @inner: the start of the previous frame's function, or 0
 * @depth: the number of frames so far
 * @want: stop at this many frames
 *
 * Context: In a hit.
 * Return: A site whose frame was added but needs wc_cursor_step() to step out of;
 * otherwise NULL.
 */
static __always_inline const struct wc_site *
wc_walk_fast(struct wc_walk *walk, u32 *frames, struct wc_cursor cursor, unsigned long inner,
	     unsigned long depth, unsigned long want)
{
	const struct wc_site_table table = walk->sites;
	const struct wc_site *site, *tail, *stuck = NULL;
	u32 *const end = &frames[want];
	/* The next frame goes in end[next]. Counting up to 0 saves a comparison in each step. */
	long next = depth - want;

	for (;;) {
		site = wc_read_bucket(*wc_sites_bucket(table, cursor.ip));
compare:
		if (unlikely(!wc_site_is(site, cursor.ip, inner))) {
			if (unlikely(site->place != cursor.ip)) {
				site = READ_ONCE(site->next);
				if (likely(site))
					goto compare;
				break;
			}
			/* Stop gcc loading ->callee into a register above, for the tests below. */
			barrier();
			tail = READ_ONCE(site->tail);
			if (tail) {
				/*
				 * A dispatcher tail-calls many functions, and site->tail
				 * caches only one of them.
				 */
				if (tail->function != inner)
					tail = wc_sites_find_tail(table, cursor.ip, inner);
				if (unlikely(!tail) ||
				    unlikely(!wc_decode_still_calls(cursor.ip, site->callee)))
					break;
				if (tail->symbol != WC_SYMBOL_UNKNOWN)
					end[next++] = tail->symbol;
			} else if (likely(!site->callee)) {
				/* An indirect call says nothing about a tail call. */
			} else if (site->callee == WC_CALLEE_FLAGGED) {
				/* Drop a leading tracer frame: usually __traceiter_*(). */
				if (next == -want && site->flags == WC_SITE_TRACER &&
				    wc_cursor_step_fast(&cursor, site))
					continue;
				break;
			} else if (wc_site_calls_other(site, inner)) {
				break;
			}
		}
		/* Stop gcc keeping a second induction variable for @next. */
		OPTIMIZER_HIDE_VAR(next);
		end[next] = site->symbol;
		inner = site->function;
		if (unlikely(!wc_cursor_step_fast(&cursor, site))) {
			next++;
			if (likely(wc_cursor_at_end(&cursor))) {
				walk->step = WC_STEP_END;
				walk->depth = want + next;
				return NULL;
			}
			stuck = site;
			break;
		}
		if (unlikely(++next >= 0))
			break;
	}
	walk->cursor = cursor;
	walk->inner = inner;
	walk->depth = want + next;
	return stuck;
}

/*
 * In a hit. Begins a walk as wc_walk_begin() does, and takes it as far as wc_walk_fast() goes,
 * whose result it leaves in *@stuck. Returns false if the origin needs the slow path.
 */
static __always_inline bool wc_walk_begin_fast(struct wc_walk *walk, u32 *frames,
					       unsigned long want, bool name_entry,
					       const struct wc_site **stuck)
{
	unsigned long function = walk->origin.function, depth = 0;
	struct wc_cursor cursor = walk->origin.cursor;
	const struct wc_site *site;

	if (unlikely(!WC_OWN_UNWINDER || walk->origin.kind > WC_FROM_TRACEPOINT))
		return false;
	if (function) {
		if (name_entry) {
			site = wc_sites_find_exact(walk->sites, function);
			if (unlikely(!site))
				return false;
			frames[0] = site->symbol;
		}
		wc_keep_order();
		depth++;
	}
	wc_walk_reset(walk);
	wc_cursor_bound_own(&cursor);
	*stuck = wc_walk_fast(walk, frames, cursor, function, depth, want);
	return true;
}

#endif
