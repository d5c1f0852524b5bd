// SPDX-License-Identifier: GPL-2.0-only
/* Keeps a limit's requests in order of value. */
#include "levels.h"

/* The most requests that one hit may have to sort into the tree. */
#define WC_MAX_UNSORTED 16

static __always_inline s64 rank_of(const struct wc_limit *limit, s64 value)
{
	return limit->raises ? -value : value;
}

/* Returns the link that points to the level of @rank, or the empty link where it would go. */
static __always_inline struct rb_node **find(struct wc_limit *limit, s64 rank,
					     struct rb_node **parent)
{
	struct rb_node **link = &limit->levels.rb_root.rb_node, *node;
	s64 other;

	for (*parent = NULL; (node = *link); *parent = node) {
		other = rb_entry(node, struct wc_request, node)->rank;
		if (rank == other)
			break;
		link = rank < other ? &node->rb_left : &node->rb_right;
	}
	return link;
}

static __always_inline struct wc_claim *leader_of(struct wc_limit *limit,
						  const struct wc_claim *claim)
{
	struct rb_node *parent;

	if (list_empty(&claim->request.ties))
		return (struct wc_claim *)claim;
	return rb_entry(*find(limit, claim->request.rank, &parent), struct wc_claim, request.node);
}

static __always_inline u64 read_clock(const struct wc_limit *limit, const struct wc_claim *leader,
				      u64 now)
{
	return leader->request.level_won +
	       (leader == limit->winner ? wc_elapsed(limit->won_at, now) : 0);
}

u64 wc_levels_won(struct wc_limit *limit, const struct wc_claim *claim, u64 now)
{
	if (claim->hold.flags & WC_HOLD_UNSORTED)
		return 0;
	return wc_elapsed(claim->request.won_before,
			  read_clock(limit, leader_of(limit, claim), now));
}

static noinline void join_level(struct wc_limit *limit, struct wc_claim *claim, u64 now)
{
	struct wc_request *request = &claim->request;
	struct rb_node **link, *parent;
	struct wc_claim *leader;
	bool is_first;

	link = find(limit, request->rank, &parent);
	leader = wc_level_of(*link);
	if (leader) {
		request->won_before = read_clock(limit, leader, now);
		list_add_tail(&request->ties, &leader->request.ties);
		return;
	}
	request->level_won = 0;
	request->won_before = 0;
	INIT_LIST_HEAD(&request->ties);
	is_first = !parent || link == &rb_first_cached(&limit->levels)->rb_left;
	rb_link_node(&request->node, parent, link);
	rb_insert_color_cached(&request->node, &limit->levels, is_first);
}

static __always_inline void leave_level(struct wc_limit *limit, struct wc_claim *claim, u64 now)
{
	struct wc_claim *leader = leader_of(limit, claim), *heir = NULL;
	struct wc_request *request = &claim->request;
	u64 won = wc_elapsed(request->won_before, read_clock(limit, leader, now));

	if (won && claim->hold.row)
		atomic64_add(won, &claim->hold.row->stats[WC_STAT_WINNING]);
	if (list_empty(&request->ties)) {
		rb_erase_cached(&request->node, &limit->levels);
	} else {
		heir = list_next_entry(claim, request.ties);
		list_del(&request->ties);
		if (claim != leader)
			return;
		heir->request.level_won = request->level_won;
		rb_replace_node_cached(&request->node, &heir->request.node, &limit->levels);
	}
	if (limit->winner == claim)
		limit->winner = heir;
}

static __always_inline void leave_unsorted(struct wc_limit *limit, struct wc_claim *claim)
{
	__list_del(claim->request.ties.prev, claim->request.ties.next);
	claim->hold.flags &= ~WC_HOLD_UNSORTED;
	limit->nr_unsorted--;
}

/* Moves the oldest unsorted requests to their levels, until only @keep are left. */
static noinline void sort_in(struct wc_limit *limit, unsigned int keep, u64 now)
{
	struct wc_claim *oldest;

	while (limit->nr_unsorted > keep) {
		oldest = list_first_entry(&limit->unsorted, struct wc_claim, request.ties);
		leave_unsorted(limit, oldest);
		join_level(limit, oldest, now);
	}
}

void wc_levels_join(struct wc_limit *limit, struct wc_claim *claim, u64 now)
{
	const struct wc_claim *strictest = wc_level_of(rb_first_cached(&limit->levels));

	claim->request.rank = rank_of(limit, claim->hold.value);
	if (!strictest || claim->request.rank <= strictest->request.rank) {
		join_level(limit, claim, now);
		return;
	}
	claim->hold.flags |= WC_HOLD_UNSORTED;
	list_add_tail(&claim->request.ties, &limit->unsorted);
	if (unlikely(++limit->nr_unsorted > WC_MAX_UNSORTED))
		sort_in(limit, WC_MAX_UNSORTED, now);
}

void wc_levels_leave(struct wc_limit *limit, struct wc_claim *claim, u64 now)
{
	if (claim->hold.flags & WC_HOLD_UNSORTED) {
		leave_unsorted(limit, claim);
		return;
	}
	/* If the strictest level is about to go, any of the unsorted requests may be next. */
	if (limit->nr_unsorted && &claim->request.node == rb_first_cached(&limit->levels) &&
	    list_empty(&claim->request.ties))
		sort_in(limit, 0, now);
	leave_level(limit, claim, now);
}
