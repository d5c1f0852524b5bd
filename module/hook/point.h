/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A point is one hooked function. All the taps on that function's entry share the point,
 * whether it is hooked by ftrace or by a kprobe. A tap that follows returns has its own.
 */
#ifndef WC_HOOK_POINT_H
#define WC_HOOK_POINT_H

#include <linux/rculist.h>

#include "parts.h"
#include "tap.h"

struct wc_point {
	struct hlist_node ip_node;	/* in ftrace.c's hash table */
	unsigned long ip;		/* the address that ftrace passes to its callback */
	unsigned long function;
	struct wc_tap *sole;		/* its only tap, if that takes every hit; or NULL */
	struct hlist_head links;	/* changed under wc_mutex, and read in hits */
	struct wc_kprobe *kprobe;	/* NULL if the function is hooked by ftrace */
	bool returns;			/* @kprobe is a kretprobe */
	struct hlist_node node;		/* in function.c's hash table, or its dead_points */
};

/* Joins one tap to one point. */
struct wc_link {
	struct hlist_node point_node;
	struct wc_tap *tap;
	struct wc_point *point;
	struct list_head tap_node;
	unsigned long missed;		/* how much of nmissed is in the tap's stats already */
	u32 stem;			/* hash of the function's name without compiler suffixes */
	bool is_part;			/* this is f.part.N, and the tap matches f as well */
};

/* In a hit. False if this is part of a call that @link's tap has seen already. */
static __always_inline bool wc_link_admits(const struct wc_link *link, struct wc_hit *hit)
{
	struct wc_parts *parts = READ_ONCE(link->tap->parts);

	return likely(!parts) || wc_parts_admit(parts, hit, link->stem, link->is_part);
}

/* In a hit. The slow path of wc_point_deliver(). */
void wc_point_deliver_to_links(const struct wc_point *point, struct wc_hit *hit);

/* Passes @hit to every tap on @point. In a hit. */
static __always_inline void wc_point_deliver(const struct wc_point *point, struct wc_hit *hit)
{
	struct wc_tap *tap = READ_ONCE(point->sole);

	if (likely(tap))
		tap->hit(tap, hit);
	else
		wc_point_deliver_to_links(point, hit);
}

/* Counts a hit as lost to recursion, for every tap on @point. Interrupts are off. */
void wc_point_lose(const struct wc_point *point);

/* Under wc_mutex. Call it when @point has gained or lost a link, or a link's tap its parts. */
void wc_point_update(struct wc_point *point);

#endif
