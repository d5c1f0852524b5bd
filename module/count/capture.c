// SPDX-License-Identifier: GPL-2.0-only
/* Chooses the caller among a walk's frames. */
#include "capture.h"

/* Resuming a walk costs about as much as one frame, so walk a few frames at a time. */
#define WC_SKIP_STRIDE 3

/* Makes hits walk far enough to keep @depth frames. */
static void plan_walk(struct wc_capture *capture, unsigned int depth, bool try_direct)
{
	/* "past" is on by default, so the first frame that it looks at is often the caller. */
	bool expect_skips = capture->skip && (try_direct || !capture->skip->past);
	unsigned int to_caller = capture->level + (expect_skips ? WC_SKIP_STRIDE : 1);

	WRITE_ONCE(capture->want, max(depth, to_caller));
	WRITE_ONCE(capture->name_entry, depth || capture->by_target || !capture->level);
	WRITE_ONCE(capture->direct, try_direct && !depth && !capture->by_target &&
		   (capture->level == 1 || (!capture->level && capture->skip)));
}

void wc_capture_prepare(struct wc_capture *capture, bool try_direct)
{
	plan_walk(capture, capture->depth, try_direct);
}

/*
 * A hit may walk further than it keeps, but must never keep more than it walked for. So
 * the depth changes only once every hit that could have read the old plan has ended.
 */
void wc_capture_deepen(struct wc_capture *capture, unsigned int depth)
{
	plan_walk(capture, depth, false);
	wc_guard_synchronize();
	WRITE_ONCE(capture->depth, depth);
}

/*
 * Every frame was skipped, up to the end of the stack or the start of an interrupt. Returns the
 * level of the outermost that "past" skipped, which says more than "?"; or else @none.
 */
static noinline unsigned int last_resort(struct wc_hit *hit, const struct wc_capture *capture,
					 unsigned int none)
{
	struct wc_walk *walk = &hit->walk;
	unsigned int level = walk->boundary ?: walk->depth;

	while (level-- > capture->level)
		if (wc_capture_verdict(hit, capture->skip, level) & WC_SKIP_ELIGIBLE)
			return level;
	return none;
}

static __always_inline unsigned int first_unskipped(struct wc_hit *hit,
						    const struct wc_capture *capture)
{
	struct wc_walk *walk = &hit->walk;
	unsigned int level;

	for (level = capture->level; level < WC_WALK_MAX; level++) {
		if (level >= walk->depth && !walk->boundary)
			wc_walk_proceed(walk, min(level + WC_SKIP_STRIDE, WC_WALK_MAX + 0U), NULL);
		if (level >= (walk->boundary ?: walk->depth))
			break;
		if (!wc_capture_skips(hit, capture->skip, level))
			return level;
	}
	return capture->skip->past ? last_resort(hit, capture, level) : level;
}

/* Returns the caller's level. */
static __always_inline unsigned int walk_to_caller(struct wc_hit *hit,
						   const struct wc_capture *capture)
{
	wc_walk_begin(&hit->walk, hit->key.frames, READ_ONCE(capture->want),
		      READ_ONCE(capture->name_entry));
	return capture->skip ? first_unskipped(hit, capture) : capture->level;
}

void wc_capture_walk(struct wc_hit *hit, const struct wc_capture *capture)
{
	unsigned int caller = walk_to_caller(hit, capture);

	wc_capture_finish(hit, caller, READ_ONCE(capture->depth), capture->by_target);
}

bool wc_capture_unless_excused(struct wc_hit *hit, const struct wc_capture *capture)
{
	unsigned int caller = walk_to_caller(hit, capture), level;

	for (level = 1; level <= caller && level < hit->walk.depth; level++)
		if (wc_capture_verdict(hit, capture->skip, level) & WC_SKIP_EXCUSED)
			return false;
	wc_capture_finish(hit, caller, READ_ONCE(capture->depth), capture->by_target);
	return true;
}

bool wc_capture_level_1(struct wc_hit *hit)
{
	wc_walk_begin(&hit->walk, hit->key.frames, 2, false);
	return hit->walk.depth > 1;
}
