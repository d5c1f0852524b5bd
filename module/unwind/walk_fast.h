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
	u32 *frame = &frames[depth], *end = &frames[want];

	do {
		site = READ_ONCE(*wc_sites_bucket(table, cursor.ip));
		if (unlikely(!wc_site_is(site, cursor.ip, inner))) {
			while (unlikely(site->place != cursor.ip)) {
				site = READ_ONCE(site->next);
				if (unlikely(!site))
					goto out;
			}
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
				*frame = tail->symbol;
				frame += tail->symbol != WC_SYMBOL_UNKNOWN;
				/* Stop gcc keeping a second induction variable for @frame. */
				OPTIMIZER_HIDE_VAR(frame);
			} else if (site->callee == WC_CALLEE_FLAGGED) {
				/* Drop a leading tracer frame: usually __traceiter_*(). */
				if (frame == frames && site->flags == WC_SITE_TRACER &&
				    wc_cursor_step_fast(&cursor, site))
					continue;
				break;
			} else if (wc_site_calls_other(site, inner)) {
				break;
			}
		}
		*frame++ = site->symbol;
		inner = site->function;
		if (unlikely(!wc_cursor_step_fast(&cursor, site))) {
			if (likely(wc_cursor_at_end(&cursor))) {
				walk->step = WC_STEP_END;
				walk->depth = frame - frames;
				return NULL;
			}
			stuck = site;
			break;
		}
	} while (frame < end);
out:
	walk->cursor = cursor;
	walk->inner = inner;
	walk->depth = frame - frames;
	return stuck;
}

#endif
