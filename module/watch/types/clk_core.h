/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads struct clk_core, which is private and whose layout differs from kernel to kernel. */
#ifndef WC_WATCH_CLK_CORE_H
#define WC_WATCH_CLK_CORE_H

#include <linux/clk-provider.h>

/* Offsets in struct clk_core, and the lists of clocks with no parent. Set once, under wc_mutex. */
extern struct wc_clk_layout {
	size_t name, hw, parent, flags, children, child_node;
	size_t counts[2];			/* the enable count, then the prepare count */
	const struct hlist_head *tops[2];	/* the roots, then the orphans */
} wc_clk_layout;

/* The member of @core at @offset, as an lvalue of @type. */
#define wc_clk_member(core, type, offset) \
	(*(typeof(type) *)((unsigned long)(core) + wc_clk_layout.offset))

/* A consumer's struct clk begins with a pointer to the core. */
static inline const struct clk_core *wc_clk_core(const struct clk *clk)
{
	return *(const struct clk_core * const *)clk;
}

/**
 * wc_clk_layout_learn() - Fill wc_clk_layout, unless that has been done
 *
 * This briefly registers two clocks of our own, and sees where their known values go.
 *
 * Context: Sleeps, under wc_mutex.
 * Return: 0, -EOPNOTSUPP if the layout is not understood, or another negative errno.
 */
int wc_clk_layout_learn(void);

/**
 * wc_clk_for_each() - Visit each clock of a list, without the clock framework's lock
 * @head: one of wc_clk_layout.tops, or the children of a clock
 * @with_descendants: visit the clocks below those too
 * @visit: called for each clock, which may be freed at any time
 * @data: passed to @visit
 *
 * Context: Any.
 * Return: false if the tree changed under the walk.
 */
bool wc_clk_for_each(const struct hlist_head *head, bool with_descendants,
		     void (*visit)(const struct clk_core *core, void *data), void *data);

#endif
