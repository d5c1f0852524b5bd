/* SPDX-License-Identifier: GPL-2.0-only */
/* Hooked functions, each shared by all the taps on it, whichever way it is hooked. */
#ifndef WC_HOOK_FUNCTION_H
#define WC_HOOK_FUNCTION_H

#include <linux/rculist.h>

#include "parts.h"
#include "tap.h"

struct wc_point {
	struct hlist_node site_node;
	unsigned long site;		/* for ftrace: what its callback is given */
	unsigned long function;
	struct hlist_head links;	/* changed under wc_mutex, and read in hits */
	struct wc_kprobe *kprobe;	/* NULL if it is hooked by ftrace */
	struct hlist_node node;
};

/* Between a tap and a point. */
struct wc_link {
	struct hlist_node point_node;
	struct wc_tap *tap;
	struct wc_point *point;
	struct list_head tap_node;
	unsigned long missed;		/* the kprobe's count, as far as it is in the books */
	u32 stem;			/* a hash of the function's name, less its suffixes */
	bool is_part;			/* of a function that the tap is on as well */
};

/* In a hit. */
static __always_inline void wc_point_deliver(const struct wc_point *point, struct wc_hit *hit)
{
	struct hlist_node *node;

	for (node = READ_ONCE(point->links.first); node; node = READ_ONCE(node->next)) {
		struct wc_link *link = hlist_entry(node, struct wc_link, point_node);
		struct wc_tap *tap = link->tap;

		if (likely(!READ_ONCE(tap->parts)) || wc_parts_admit(link, hit))
			tap->hit(tap, hit);
	}
}

/* With interrupts off, or in a kprobe's handler: the recursion guard has refused a hit. */
void wc_point_lose(const struct wc_point *point);

/* The rest are called under wc_mutex. */

/* Finish a detach: the first before hits have ended, and the second after. */
void wc_function_flush(void);
void wc_function_reclaim(void);

/*
 * The two ways to hook a point. add() returns -EOPNOTSUPP or the like if the
 * function cannot be hooked that way. Changes may wait for flush().
 */
int wc_ftrace_add(struct wc_point *point);
void wc_ftrace_remove(struct wc_point *point);
int wc_ftrace_flush(void);

int wc_kprobe_add(struct wc_point *point);
void wc_kprobe_remove(struct wc_point *point);
void wc_kprobe_flush(void);
unsigned long wc_kprobe_missed(const struct wc_point *point);

/* In a kprobe's handler at the entry of @function. */
static __always_inline void wc_hit_from_kprobe(struct wc_hit *hit, unsigned long function,
					       struct pt_regs *regs)
{
	hit->data = regs;
	wc_origin_set(&hit->walk.origin, WC_FROM_KPROBE, function, wc_compat_entry_ret(regs),
		      wc_compat_entry_sp(regs), wc_compat_entry_fp(regs));
}

#endif
