// SPDX-License-Identifier: GPL-2.0-only
/* Chooses the caller among a walk's frames. */
#include "capture.h"
#include "names.h"
#include "skip.h"

/* Going on with a walk costs about as much as a frame, so take a few at a time. */
#define WC_SKIP_STRIDE 3

void wc_capture_prepare(struct wc_capture *capture, bool is_function)
{
	capture->want = max(capture->depth, capture->level + (capture->skip ? WC_SKIP_STRIDE : 1));
	capture->name_entry = capture->depth || capture->by_target || !capture->level;
	capture->direct = is_function && capture->want == 2 && !capture->name_entry;
}

static unsigned int first_unskipped(struct wc_hit *hit, const struct wc_capture *capture)
{
	struct wc_walk *walk = &hit->walk;
	unsigned int level;

	for (level = capture->level; level < WC_WALK_MAX; level++) {
		if (level >= walk->depth && !walk->boundary)
			wc_walk_proceed(hit, min(level + WC_SKIP_STRIDE, WC_WALK_MAX + 0U), NULL);
		if (level >= walk->depth || !wc_skip_matches(capture->skip, hit, level))
			break;
	}
	return level;
}

void wc_capture_walk(struct wc_hit *hit, const struct wc_capture *capture)
{
	wc_walk_begin(hit, capture->want, capture->name_entry);
	wc_capture_finish(hit, capture->skip ? first_unskipped(hit, capture) : capture->level,
			  capture->depth, capture->by_target);
}

static __always_inline bool skips(struct wc_hit *hit, const struct wc_capture *capture,
				  unsigned int level, u32 symbol)
{
	hit->key.frames[level] = symbol;
	return capture->skip && wc_skip_matches(capture->skip, hit, level);
}

void wc_capture_nearby(struct wc_hit *hit, const struct wc_capture *capture)
{
	unsigned long function = hit->walk.origin.function;
	const struct wc_site *entry;

	if (!function || capture->depth || capture->level > 1)
		goto walk;
	if (!capture->level) {
		entry = wc_sites_find(hit->sites, function ^ WC_KEY_EXACT);
		if (!entry || !skips(hit, capture, 0, entry->symbol))
			goto walk;
	}
	if (wc_capture_direct(hit) && !skips(hit, capture, 1, hit->key.caller))
		return;
walk:
	wc_capture_walk(hit, capture);
}

char *wc_capture_copy_frame(struct wc_hit *hit, unsigned int level)
{
	u32 id = hit->key.frames[level];

	if (id == WC_SYMBOL_UNKEPT)
		wc_sites_name(hit, hit->unkept[level]);
	else
		memcpy(hit->symbol, wc_symbols[id]->text, wc_symbols[id]->len + 1);
	return hit->symbol;
}

bool wc_capture_level_1(struct wc_hit *hit)
{
	wc_walk_begin(hit, 2, false);
	return hit->walk.depth > 1;
}

bool wc_capture_called_by(struct wc_hit *hit, const char *name)
{
	return wc_capture_level_1(hit) && wc_name_is(wc_capture_copy_frame(hit, 1), name);
}
