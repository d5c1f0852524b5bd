// SPDX-License-Identifier: GPL-2.0-only
/* Times nested handlers, and makes a caller of the one that took longest. */
#include "../../count/interrupt.h"
#include "../../symbol/jump_tables.h"
#include "handlers.h"

/*
 * The handler has returned, so it is not on the stack. But the function that called it
 * is, and the handler goes on top of that. Returns NULL if skip= or level= passes over it.
 */
static struct wc_row *row_of(struct wc_watch *watch, struct wc_hit *hit, const void *function)
{
	u64 place = wc_jump_tables_follow((unsigned long)function) ^ WC_PLACE_EXACT;
	const struct wc_capture *capture = &watch->entry.capture;
	struct wc_walk *walk = &hit->walk;
	u32 *frames = hit->key.frames;

	wc_walk_begin(walk, frames, max(capture->depth, 1U), false);
	memmove(frames + 1, frames, walk->depth++ * sizeof(*frames));
	walk->boundary += !!walk->boundary;
	frames[0] = wc_sites_get(&hit->scratch.sites, place)->symbol;
	hit->scratch.unkept[0] = place;
	if (capture->level || wc_capture_skips(hit, capture->skip, 0))
		return NULL;
	wc_capture_finish(hit, 0, capture->depth, false);
	return wc_watch_marked_row(watch, hit, wc_function_symbol(hit, wc_place_address(place)));
}

void wc_handlers_enter(struct wc_handlers *handlers, const void *function)
{
	unsigned int level = handlers->depth++;

	if (level < WC_HANDLER_NESTING)
		handlers->running[level] = (struct wc_handler){ function, wc_now() };
}

void wc_handlers_exit(struct wc_handlers *handlers, struct wc_watch *watch, struct wc_hit *hit,
		      u64 least)
{
	unsigned int level = --handlers->depth;
	const struct wc_handler *handler;
	struct wc_row *row = NULL;
	u64 whole, own;

	if (level >= WC_HANDLER_NESTING)
		return;
	handler = &handlers->running[level];
	whole = wc_elapsed(handler->began, wc_now());
	own = wc_elapsed(handler->nested, whole);
	if (level)
		handlers->running[level - 1].nested += whole;
	if (own < least || own <= handlers->longest)
		return;
	if (handler->function)
		row = row_of(watch, hit, handler->function);
	handlers->row = row ?: wc_watch_caller(watch, hit);
	handlers->longest = own;
}
