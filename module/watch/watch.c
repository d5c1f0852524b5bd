// SPDX-License-Identifier: GPL-2.0-only
/* Finds the caller of a watch's hook, or restores one that an earlier hit found. */
#include "../cause/follow.h"
#include "../count/interrupt.h"
#include "../symbol/names.h"
#include "watch.h"

/* Is the hit sure to have neither an interrupt nor a cause in its key? */
static __always_inline bool is_plain(const struct wc_watch *watch)
{
	return likely(in_task()) && !wc_filter_has_cause(&watch->entry.filter);
}

static __always_inline struct wc_row *row_from(struct wc_watch *watch, struct wc_hit *hit,
					       unsigned int first, unsigned int depth)
{
	hit->key.first = first;
	return wc_counts_row(hit, watch->entry.tally, first, depth);
}

/* At a function's entry. If its direct caller is known and not skipped, puts that in the key. */
static __always_inline bool find_direct(struct wc_watch *watch, struct wc_hit *hit)
{
	const struct wc_capture *capture = &watch->entry.capture;

	return READ_ONCE(capture->direct) && likely(wc_capture_direct(hit, capture, capture->skip));
}

/* The row of a plain hit at a function's entry, if its direct caller is not skipped; or NULL. */
static __always_inline struct wc_row *direct_row(struct wc_watch *watch, struct wc_hit *hit)
{
	return find_direct(watch, hit) ? row_from(watch, hit, WC_KEY_PAIR(tally), 0) : NULL;
}

struct wc_row *wc_watch_marked_row(struct wc_watch *watch, struct wc_hit *hit, u32 handler)
{
	enum wc_context context = wc_hit_context(hit);
	struct wc_key *key = &hit->key;
	unsigned int first = wc_key_set_context(key, context, handler);

	if (wc_filter_has_cause(&watch->entry.filter) && wc_cause_find(context, &key->cause))
		first = WC_KEY_PAIR(cause);
	return row_from(watch, hit, first, key->depth);
}

/* This walks the stack, so call it before the caller is looked for. */
static __always_inline u32 handler_of(struct wc_hit *hit)
{
	return wc_hit_context(hit) ? wc_interrupt_handler(hit) : WC_SYMBOL_UNKNOWN;
}

static noinline struct wc_row *marked_caller(struct wc_watch *watch, struct wc_hit *hit)
{
	u32 handler = handler_of(hit);

	wc_capture_walk(hit, &watch->entry.capture);
	return wc_watch_marked_row(watch, hit, handler);
}

struct wc_row *wc_watch_caller(struct wc_watch *watch, struct wc_hit *hit)
{
	struct wc_row *row;

	if (!is_plain(watch))
		return marked_caller(watch, hit);
	row = hit->walk.origin.function ? direct_row(watch, hit) : NULL;
	if (row)
		return row;
	wc_capture_walk(hit, &watch->entry.capture);
	return row_from(watch, hit, WC_KEY_PAIR(tally), hit->key.depth);
}

struct wc_row *wc_watch_unexcused_caller(struct wc_watch *watch, struct wc_hit *hit)
{
	u32 handler = handler_of(hit);

	if (!wc_capture_unless_excused(hit, &watch->entry.capture))
		return NULL;
	if (!is_plain(watch))
		return wc_watch_marked_row(watch, hit, handler);
	return row_from(watch, hit, WC_KEY_PAIR(tally), hit->key.depth);
}

struct wc_row *wc_watch_recall(struct wc_watch *watch, struct wc_hit *hit, struct wc_row *row)
{
	wc_row_key(row ?: &watch->entry.tally->overflow, &hit->key);
	return row;
}

bool wc_watch_note_call(struct wc_tap *tap, struct wc_hit *hit, struct wc_call *call)
{
	struct wc_watch *watch = wc_tap_watch(tap);
	unsigned int i;

	if (!wc_watch_admits(watch, hit))
		return false;
	for (i = 0; i < ARRAY_SIZE(call->args); i++)
		call->args[i] = wc_hit_arg(hit, i);
	call->row = wc_watch_caller(watch, hit);
	return true;
}

static bool is_one_of(const char *symbol, const char * const *names)
{
	for (; *names; names++)
		if (*symbol == **names && wc_name_is(symbol, *names))
			return true;
	return false;
}

bool wc_watch_called_by(struct wc_hit *hit, const char * const *names)
{
	return wc_capture_level_1(hit) && is_one_of(wc_walk_name(&hit->walk, 1), names);
}

bool wc_watch_fired_in(struct wc_hit *hit, const char * const *names)
{
	const char *function;

	if (!wc_capture_level_1(hit))
		return false;
	function = wc_walk_name(&hit->walk, 0);
	/* The compiler may leave the tracepoint's inline trace_*() function out of line. */
	if (str_has_prefix(function, "trace_"))
		function = wc_walk_name(&hit->walk, 1);
	return is_one_of(function, names);
}

bool wc_watch_is_inner_call(struct wc_watch *watch, struct wc_hit *hit, const char * const *outer)
{
	if (find_direct(watch, hit))
		return false;
	if (wc_watch_called_by(hit, outer))
		return true;
	/* Only a walk decides whether this caller is skipped, which find_direct() has to know. */
	if (READ_ONCE(watch->entry.capture.direct))
		wc_capture_walk(hit, &watch->entry.capture);
	return false;
}

struct wc_row *wc_watch_outer_caller(struct wc_watch *watch, struct wc_hit *hit,
				     const char * const *outer)
{
	/* This succeeds only if the direct caller is not skipped, so it is none of @outer. */
	struct wc_row *row = is_plain(watch) ? direct_row(watch, hit) : NULL;

	if (likely(row))
		return row;
	return wc_watch_called_by(hit, outer) ? NULL : wc_watch_caller(watch, hit);
}

const char *wc_watch_symbol(const struct wc_row *row)
{
	/* An overflow row has no key. */
	return row && row->pairs ? wc_symbols[wc_row_stored_key(row)->caller]->text : WC_UNKNOWN;
}
