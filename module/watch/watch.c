// SPDX-License-Identifier: GPL-2.0-only
/* Finds the caller of a watch's hook, or restores one that an earlier hit found. */
#include "../symbol/names.h"
#include "watch.h"

struct wc_row *wc_watch_caller(struct wc_watch *watch, struct wc_hit *hit)
{
	const struct wc_capture *capture = &watch->entry.capture;

	if (hit->walk.origin.function && capture->direct &&
	    likely(wc_capture_direct(hit, capture, capture->skip)))
		return wc_counts_row(hit, watch->entry.tally, WC_KEY_PAIR(tally), 0);
	wc_capture_walk(hit, capture);
	return wc_counts_row(hit, watch->entry.tally, WC_KEY_PAIR(tally), hit->key.depth);
}

struct wc_row *wc_watch_recall(struct wc_watch *watch, struct wc_hit *hit, struct wc_row *row)
{
	wc_row_key(row ?: &watch->entry.tally->overflow, watch->entry.tally, &hit->key);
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

bool wc_watch_called_by(struct wc_hit *hit, const char * const *names)
{
	const char *caller;

	if (!wc_capture_level_1(hit))
		return false;
	for (caller = wc_walk_name(&hit->walk, 1); *names; names++)
		if (*caller == **names && wc_name_is(caller, *names))
			return true;
	return false;
}

struct wc_row *wc_watch_outer_caller(struct wc_watch *watch, struct wc_hit *hit,
				     const char * const *outer)
{
	const struct wc_capture *capture = &watch->entry.capture;

	/* This succeeds only if the direct caller is not skipped, so it is none of @outer. */
	if (likely(capture->direct && wc_capture_direct(hit, capture, capture->skip)))
		return wc_counts_row(hit, watch->entry.tally, WC_KEY_PAIR(tally), 0);
	return wc_watch_called_by(hit, outer) ? NULL : wc_watch_caller(watch, hit);
}

const char *wc_watch_symbol(const struct wc_row *row)
{
	/* A watch's keys begin at their tally. An overflow row has no key. */
	const size_t offset = offsetof(struct wc_key, caller) - offsetof(struct wc_key, tally);

	if (!row || !row->pairs)
		return WC_UNKNOWN;
	return wc_symbols[*(const u32 *)((const void *)wc_row_pairs(row) + offset)]->text;
}
