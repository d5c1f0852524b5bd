// SPDX-License-Identifier: GPL-2.0-only
/* Passes a hooked function's hits to its taps. */
#include "../base/mutex.h"
#include "point.h"

void wc_point_deliver_to_links(const struct wc_point *point, struct wc_hit *hit)
{
	const struct wc_link *link;

	hlist_for_each_entry_rcu_notrace(link, &point->links, point_node)
		if (wc_link_admits(link, hit))
			link->tap->hit(link->tap, hit);
}

void wc_point_lose(const struct wc_point *point)
{
	const struct wc_link *link;

	hlist_for_each_entry_rcu_notrace(link, &point->links, point_node)
		wc_hit_stats_add(link->tap->stats, WC_LOST_RECURSION, 1);
}

void wc_point_update(struct wc_point *point)
{
	const struct wc_link *link = hlist_entry_safe(point->links.first, struct wc_link,
						      point_node);
	bool is_sole = link && !link->point_node.next && !link->tap->parts;

	lockdep_assert_held(&wc_mutex);
	/* Pairs with the dependent reads in wc_point_deliver(). */
	smp_store_release(&point->sole, is_sole ? link->tap : NULL);
}
