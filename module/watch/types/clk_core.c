// SPDX-License-Identifier: GPL-2.0-only
/* Learns the layout of struct clk_core, and walks the tree of clocks. */
#include <linux/clk.h>
#include <linux/slab.h>

#include "../../base/mutex.h"
#include "../../base/peek.h"
#include "clk_core.h"

#ifdef CONFIG_COMMON_CLK

/* Values that nothing else in a new clock has. */
#define WC_CLK_ENABLES	3
#define WC_CLK_PREPARES	5
#define WC_CLK_FLAGS	(CLK_IGNORE_UNUSED | CLK_GET_RATE_NOCACHE | CLK_GET_ACCURACY_NOCACHE)

#define WC_NOT_FOUND	SIZE_MAX
/* Bounds a walk, which could loop in freed memory. */
#define WC_MAX_CLOCKS	(1 << 20)

struct wc_clk_layout wc_clk_layout;

/* The offset of the first aligned copy of the lvalue @value in @core, or WC_NOT_FOUND. */
#define find_member(core, value) find_bytes(core, &(value), sizeof(value))

static size_t find_bytes(const struct clk_core *core, const void *value, size_t size)
{
	size_t offset, end = ksize(core);

	for (offset = 0; offset + size <= end; offset += size)
		if (!memcmp((const void *)core + offset, value, size))
			return offset;
	return WC_NOT_FOUND;
}

/* Finds the first list head in @parent whose only entry is in @child. */
static void find_children(struct wc_clk_layout *layout, const struct clk_core *parent,
			  const struct clk_core *child)
{
	struct hlist_node * const *word = (const void *)parent;
	size_t i, offset;

	for (i = 0; i < ksize(parent) / sizeof(*word); i++) {
		offset = (unsigned long)word[i] - (unsigned long)child;
		if (offset <= ksize(child) - sizeof(**word) && word[i]->pprev == &word[i]) {
			layout->children = i * sizeof(*word);
			layout->child_node = offset;
			return;
		}
	}
	layout->children = WC_NOT_FOUND;
}

static int find_counts(struct wc_clk_layout *layout, const struct clk_hw *hw)
{
	const unsigned int counts[] = { WC_CLK_ENABLES, WC_CLK_PREPARES };
	unsigned int prepares = 0, enables = 0, i;

	while (prepares < WC_CLK_PREPARES && !clk_prepare(hw->clk))
		prepares++;
	while (prepares && enables < WC_CLK_ENABLES && !clk_enable(hw->clk))
		enables++;
	for (i = 0; i < ARRAY_SIZE(counts); i++)
		layout->counts[i] = find_member(hw->core, counts[i]);
	while (enables--)
		clk_disable(hw->clk);
	while (prepares--)
		clk_unprepare(hw->clk);
	/* A count is back at 0 now, and a member that matched by chance is not. */
	for (i = 0; i < ARRAY_SIZE(counts); i++)
		if (layout->counts[i] == WC_NOT_FOUND ||
		    *(unsigned int *)((void *)hw->core + layout->counts[i]))
			return -EOPNOTSUPP;
	return 0;
}

static int find_members(struct wc_clk_layout *layout, const struct clk_hw *parent,
			const struct clk_hw *child)
{
	const char *name = clk_hw_get_name(child);
	const unsigned long flags = WC_CLK_FLAGS;

	layout->name = find_member(child->core, name);
	layout->hw = find_member(child->core, child);
	layout->parent = find_member(child->core, parent->core);
	layout->flags = find_member(child->core, flags);
	find_children(layout, parent->core, child->core);
	if (max3(layout->name, layout->hw, max3(layout->parent, layout->flags, layout->children)) ==
	    WC_NOT_FOUND || wc_clk_core(child->clk) != child->core)
		return -EOPNOTSUPP;
	return find_counts(layout, parent);
}

/* Is there a clock at @core? Its clk_hw points back to it. */
static bool is_clock(const struct clk_core *core)
{
	const struct clk_core *back;
	const struct clk_hw *hw;

	return wc_peek(hw, wc_clk_member(core, hw, hw)) && wc_peek(back, hw->core) && back == core;
}

/* A new clock goes first in its list, but another may have been registered since. */
static const struct hlist_head *head_of(const struct clk_hw *hw)
{
	const struct hlist_node *node = &wc_clk_member(hw->core, *node, child_node);
	struct hlist_node **link;
	unsigned int i;

	for (i = 0; i < WC_MAX_CLOCKS && wc_peek(link, node->pprev); i++) {
		node = container_of(link, struct hlist_node, next);
		if (!is_clock((const void *)node - wc_clk_layout.child_node))
			return container_of(link, struct hlist_head, first);
	}
	return NULL;
}

static int register_clock(struct clk_hw *hw, const char *name, const char *parent)
{
	static const struct clk_ops no_ops;
	const struct clk_init_data init = {
		.name = name,
		.ops = &no_ops,
		.parent_names = &parent,
		.num_parents = !!parent,
		.flags = WC_CLK_FLAGS,
	};

	*hw = (struct clk_hw){ .init = &init };
	return clk_hw_register(NULL, hw);
}

int wc_clk_layout_learn(void)
{
	struct wc_clk_layout *layout = &wc_clk_layout;
	struct clk_hw parent, child;
	int err;

	lockdep_assert_held(&wc_mutex);
	if (layout->tops[0] && layout->tops[1])
		return 0;
	err = register_clock(&parent, KBUILD_MODNAME "_parent", NULL);
	if (err)
		return err;
	err = register_clock(&child, KBUILD_MODNAME "_child", KBUILD_MODNAME "_parent");
	if (err) {
		clk_hw_unregister(&parent);
		return err;
	}
	err = find_members(layout, &parent, &child);
	layout->tops[0] = err ? NULL : head_of(&parent);
	/* This leaves the child an orphan. */
	clk_hw_unregister(&parent);
	layout->tops[1] = err ? NULL : head_of(&child);
	clk_hw_unregister(&child);
	return layout->tops[0] && layout->tops[1] ? 0 : -EOPNOTSUPP;
}

bool wc_clk_for_each(const struct hlist_head *head, bool with_descendants,
		     void (*visit)(const struct clk_core *core, void *data), void *data)
{
	struct hlist_node * const *link = &head->first;
	const struct clk_core *core = NULL;
	unsigned int depth = 0, i;
	struct hlist_node *node, entry;

	for (i = 0; i < WC_MAX_CLOCKS && wc_peek(node, *link); i++) {
		if (node) {
			core = (const void *)node - wc_clk_layout.child_node;
			if (!wc_peek(entry, *node) || entry.pprev != link || !is_clock(core))
				return false;
			visit(core, data);
			if (with_descendants) {
				link = &wc_clk_member(core, *head, children).first;
				depth++;
				continue;
			}
		} else if (!depth--) {
			return true;
		} else if (link != &wc_clk_member(core, *head, children).first &&
			   !wc_peek(core, wc_clk_member(core, core, parent))) {
			/* The list that has ended is that of the last clock's siblings. */
			return false;
		}
		link = &wc_clk_member(core, *node, child_node).next;
	}
	return false;
}

#endif
