/* SPDX-License-Identifier: GPL-2.0-only */
/* The walk's hot loop, inline: what walk.c would do, while frames are plain and cached. */
#ifndef WC_UNWIND_GLIDE_H
#define WC_UNWIND_GLIDE_H

#include "../hit.h"
#include "../symbols.h"
#include "decode.h"

static __always_inline void wc_walk_reset(struct wc_walk *walk)
{
	walk->detours = 0;
	walk->step = WC_STEP_RETURN;
	walk->boundary = 0;
	walk->resume = 0;
	walk->from_saved = false;
	walk->unwrapping = false;
}

/*
 * Walks on from @cursor, with @depth frames behind it, and leaves the hit's walk
 * where it stopped. Returns a site whose frame it added and could not step out
 * of, or NULL.
 */
static __always_inline const struct wc_site *wc_walk_glide(struct wc_hit *hit,
							   struct wc_cursor cursor,
							   unsigned long inner, unsigned long depth,
							   unsigned long want)
{
	const struct wc_site_table table = hit->sites;
	const struct wc_site *site, *tail, *stuck = NULL;
	u32 *frame = &hit->key.frames[depth], *end = &hit->key.frames[want];
	struct wc_walk *walk = &hit->walk;

	do {
		site = READ_ONCE(*wc_sites_bucket(table, cursor.ip));
		if (unlikely(!wc_site_is(site, cursor.ip, inner))) {
			while (unlikely(site->key != cursor.ip)) {
				site = READ_ONCE(site->next);
				if (unlikely(!site))
					goto out;
			}
			tail = READ_ONCE(site->tail);
			if (tail) {
				/* A dispatcher leaves for many functions, and the short cut has one. */
				if (tail->function != inner)
					tail = wc_sites_find_tail(table, cursor.ip, inner);
				if (unlikely(!tail) ||
				    unlikely(!wc_decode_still_calls(cursor.ip, site->callee)))
					break;
				*frame = tail->symbol;
				frame += tail->symbol != WC_SYMBOL_UNKNOWN;
				/* Or gcc keeps two copies of it in step, through every frame. */
				OPTIMIZER_HIDE_VAR(frame);
			} else if (site->callee == WC_CALLEE_FLAGGED) {
				/* A tracepoint's iterator comes first, more often than not. */
				if (frame == hit->key.frames && site->flags == WC_SITE_TRACER &&
				    wc_cursor_glide(&cursor, site))
					continue;
				break;
			} else if (site->callee && site->callee != inner && inner) {
				break;
			}
		}
		*frame++ = site->symbol;
		inner = site->function;
		if (unlikely(!wc_cursor_glide(&cursor, site))) {
			if (likely(wc_cursor_at_end(&cursor))) {
				walk->step = WC_STEP_END;
				walk->depth = frame - hit->key.frames;
				return NULL;
			}
			stuck = site;
			break;
		}
	} while (frame < end);
out:
	walk->cursor = cursor;
	walk->inner = inner;
	walk->depth = frame - hit->key.frames;
	return stuck;
}

/*
 * In a hit. Walks from the origin until there are @want frames, at most
 * WC_WALK_MAX, or the stack ends. If a function was entered, frame 0 is looked
 * up only for @name_entry.
 */
static __always_inline void wc_walk_begin(struct wc_hit *hit, unsigned int want, bool name_entry)
{
	struct wc_walk *walk = &hit->walk;
	unsigned long function = walk->origin.function;
	struct wc_cursor cursor = walk->origin.cursor;
	const struct wc_site *site;

	if (unlikely(!WC_OWN_UNWINDER || walk->origin.kind > WC_FROM_TRACEPOINT))
		goto slowly;
	if (function && name_entry) {
		site = wc_sites_find(hit->sites, function ^ WC_KEY_EXACT);
		if (unlikely(!site))
			goto slowly;
		hit->key.frames[0] = site->symbol;
	}
	wc_walk_reset(walk);
	wc_cursor_bound_own(&cursor);
	site = wc_walk_glide(hit, cursor, function, !!function, want);
	if (unlikely(site || wc_walk_wants_more(walk, want)))
		wc_walk_proceed(hit, want, site);
	return;
slowly:
	wc_walk_begin_slowly(hit, want, name_entry);
}

#endif
