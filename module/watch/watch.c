// SPDX-License-Identifier: GPL-2.0-only
/* Finds the caller of a watch's hook, or restores one that an earlier hit found. */
#include "watch.h"

struct wc_row *wc_watch_caller(struct wc_watch *watch, struct wc_hit *hit)
{
	const struct wc_capture *capture = &watch->entry.capture;

	wc_capture(hit, capture, hit->walk.origin.function, capture->skip);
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

const char *wc_watch_object_name(const struct wc_watch *watch, const struct wc_hold *hold,
				 char buffer[WC_OBJECT_NAME_SIZE])
{
	if (!watch->type->name_object)
		return hold->name;
	watch->type->name_object(hold, buffer);
	return buffer;
}
