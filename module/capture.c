// SPDX-License-Identifier: GPL-2.0-only
/* Chooses the caller among a walk's frames. */
#include "capture.h"
#include "names.h"
#include "skip.h"
#include "unwind/glide.h"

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
	struct wc_walk *walk = &hit->walk;
	struct wc_key *key = &hit->key;
	unsigned int level = capture->level, depth;

	wc_walk_begin(hit, capture->want, capture->name_entry);
	if (capture->skip)
		level = first_unskipped(hit, capture);
	/* The code that an interrupt broke into called nothing. */
	if (likely(level < walk->depth && (!walk->boundary || level < walk->boundary)))
		key->caller = key->frames[level];
	else
		key->caller = WC_SYMBOL_UNKNOWN;
	hit->caller_level = level;
	key->target = capture->by_target ? key->frames[0] : 0;

	depth = min_t(unsigned int, walk->depth, capture->depth);
	/* This is both the mark of a cut stack and the padding. */
	key->frames[depth] = WC_SYMBOL_UNKNOWN;
	if (unlikely(walk->step == WC_STEP_CUT) && depth < capture->depth &&
	    (!depth || key->frames[depth - 1] != WC_SYMBOL_UNKNOWN))
		key->frames[++depth] = 0;
	key->depth = depth;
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

bool wc_capture_called_by(struct wc_hit *hit, const char *pattern)
{
	return wc_capture_level_1(hit) && wc_name_matches(pattern, wc_capture_copy_frame(hit, 1));
}
