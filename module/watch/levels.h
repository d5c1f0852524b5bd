/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Finds a limit's winner, and times it, in O(log n) for each change.
 *
 * Requests of one value form a level, and the levels are in a tree. A level has one clock,
 * which runs while it wins. A request has won for as long as that clock has run since
 * the request joined, so tied requests are never visited.
 *
 * A request that is weaker than the strictest level cannot win until that level has gone, and
 * it is often removed before then. So the newest few wait in an unsorted list, and never touch
 * the tree unless they have to. Their levels' clocks stand still meanwhile.
 *
 * All of this runs with the limit's shard locked.
 */
#ifndef WC_WATCH_LEVELS_H
#define WC_WATCH_LEVELS_H

#include "../base/clock.h"
#include "hold.h"

static __always_inline struct wc_claim *wc_level_of(const struct rb_node *node)
{
	return rb_entry_safe(node, struct wc_claim, request.node);
}

static __always_inline bool wc_limit_is_stricter(const struct wc_limit *limit, s64 a, s64 b)
{
	return limit->raises ? a > b : a < b;
}

/* Why a request for @value cannot bite, whatever else is requested; or NULL if it can. */
static __always_inline const char *wc_limit_excuse(const struct wc_limit *limit, s64 value)
{
	const struct wc_claim *cap;

	if (limit->bound != WC_DEFAULT_VALUE && !wc_limit_is_stricter(limit, value, limit->bound))
		return "hardware";
	cap = limit->raises && limit->opposite ? limit->opposite->limit.winner : NULL;
	return cap && value > cap->hold.value ? "maximum" : NULL;
}

/* These enter a request that asks for something in the contest, and take it out. */
void wc_levels_join(struct wc_limit *limit, struct wc_claim *claim, u64 now);
void wc_levels_leave(struct wc_limit *limit, struct wc_claim *claim, u64 now);

/* For how long has @claim, which has joined, won in all? */
u64 wc_levels_won(struct wc_limit *limit, const struct wc_claim *claim, u64 now);

/* Makes the strictest level the winner, if it bites. Returns true if the winner changed. */
static __always_inline bool wc_levels_elect(struct wc_limit *limit, u64 now)
{
	struct wc_claim *best = wc_level_of(rb_first_cached(&limit->levels));

	if (best && wc_limit_excuse(limit, best->hold.value))
		best = NULL;
	if (best == limit->winner)
		return false;
	if (limit->winner)
		limit->winner->request.level_won += wc_elapsed(limit->won_at, now);
	limit->winner = best;
	limit->won_at = now;
	return true;
}

#endif
