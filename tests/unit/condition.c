// SPDX-License-Identifier: GPL-2.0-or-later
/* Random conditions mean the same as trees, and as the jumps that common/condition.c makes. */
#include "common/condition.h"
#include "fixture.h"

enum kind { LEAF, NOT, AND, OR };	/* each binds tighter than the next */

struct node {
	enum kind kind;
	u32 leaf;	/* its place in the text, and its bit in a set of truths */
	const struct node *left, *right;
};

struct tree {
	struct node nodes[4 * WC_MAX_TESTS], *next;
	u32 nr_leaves;
	char text[1024], *end;
	u32 nesting;	/* the most parentheses that are open in the text */
};

/* What follows a leaf's operand, and what the parser must make of it. */
static const struct ending {
	const char *text, *constant;
	enum wc_comparison comparison;
} endings[] = {
	{ "", "", WC_NE }, { "==1", "1", WC_EQ }, { " != -2", "-2", WC_NE }, { "<=3", "3", WC_LE },
	{ ">=4", "4", WC_GE }, { "<5", "5", WC_LT }, { " >6", "6", WC_GT }, { "&A|B", "A|B", WC_AND },
	{ "~\")||\\\"&&(\"", "\")||\\\"&&(\"", WC_GLOB },
};

static const struct ending *ending_of(u32 leaf, int round)
{
	return &endings[(leaf + round) % (sizeof(endings) / sizeof(*endings))];
}

/* NOLINTBEGIN(misc-no-recursion): a tree has few nodes. */
static const struct node *grow(struct tree *tree, u32 leaves, bool may_negate)
{
	struct node *node = tree->next++;
	u32 left = leaves > 1 ? 1 + random_below(leaves - 1) : 0;

	if (may_negate && !random_below(3)) {
		*node = (struct node){ NOT, .left = grow(tree, leaves, false) };
	} else if (left) {
		node->kind = random_below(2) ? AND : OR;
		node->left = grow(tree, left, true);
		node->right = grow(tree, leaves - left, true);
	} else {
		*node = (struct node){ LEAF, tree->nr_leaves++ };
	}
	return node;
}

static void put(struct tree *tree, const char *token)
{
	tree->end += sprintf(tree->end, "%s%s", token, random_below(4) ? "" : " ");
}

/* With the parentheses that it needs under @parent, and now and then some that it does not. */
static void spell(struct tree *tree, const struct node *node, enum kind parent, u32 open, int round)
{
	bool enclosed = node->kind > parent || !random_below(8);

	open += enclosed;
	tree->nesting = MAX(tree->nesting, open);
	put(tree, enclosed ? "(" : "");
	if (node->kind == LEAF) {
		tree->end += sprintf(tree->end, "v%u->m%s", node->leaf,
				     ending_of(node->leaf, round)->text);
	} else if (node->kind == NOT) {
		put(tree, random_below(4) ? "!" : "!!!");
		spell(tree, node->left, NOT, open, round);
	} else {
		spell(tree, node->left, node->kind, open, round);
		put(tree, node->kind == AND ? "&&" : "||");
		spell(tree, node->right, node->kind, open, round);
	}
	put(tree, enclosed ? ")" : "");
}

/* Sets the bit in @read of each leaf that C would evaluate. */
static bool holds(const struct node *node, u32 truths, u32 *read)
{
	switch (node->kind) {
	case LEAF:
		*read |= 1U << node->leaf;
		return truths >> node->leaf & 1;
	case NOT:
		return !holds(node->left, truths, read);
	case AND:
		return holds(node->left, truths, read) && holds(node->right, truths, read);
	default:
		return holds(node->left, truths, read) || holds(node->right, truths, read);
	}
}

/* NOLINTEND(misc-no-recursion) */

/* Returns where the jumps end, which is a clause if one of them does not lead forward. */
static u32 follow(const struct wc_clauses *clauses, u32 truths, u32 *read)
{
	u32 at = 0;

	while (at < clauses->count && *read >> at == 0) {
		*read |= 1U << at;
		at = clauses->of[at].next[truths >> at & 1];
	}
	return at;
}

static bool slice_is(struct wc_slice slice, const char *text)
{
	return slice.len == strlen(text) && !memcmp(slice.text, text, slice.len);
}

static void check_clauses(const struct tree *tree, const struct wc_clauses *clauses, int round)
{
	bool sound = clauses->count == tree->nr_leaves;
	char operand[32];

	for (u32 i = 0; sound && i < clauses->count; i++) {
		sprintf(operand, "v%u->m", i);
		sound = slice_is(clauses->of[i].operand, operand) &&
			slice_is(clauses->of[i].constant, ending_of(i, round)->constant) &&
			clauses->of[i].comparison == ending_of(i, round)->comparison;
	}
	cr_assert(sound, "%s", tree->text);
}

/* Every set of truths for up to 8 leaves, and a sample for more. */
static void check_jumps(const struct tree *tree, const struct wc_clauses *clauses)
{
	u32 sets = 1U << tree->nr_leaves;

	for (u32 i = 0; i < MIN(sets, 256); i++) {
		u32 truths = sets > 256 ? random_below(sets) : i, by_tree = 0, by_jumps = 0;
		u32 end = holds(tree->nodes, truths, &by_tree) ? WC_ACCEPT : WC_REJECT;

		if (follow(clauses, truths, &by_jumps) != end || by_jumps != by_tree)
			cr_assert_fail("%s, with the truths %#x", tree->text, truths);
	}
}

Test(condition, the_jumps_read_the_same_comparisons_as_the_tree_and_agree_with_it)
{
	int too_deep = 0;

	for (int round = 0; round < 3000; round++) {
		struct tree tree = { .next = tree.nodes, .end = tree.text };
		struct wc_clauses clauses;
		const char *error;

		spell(&tree, grow(&tree, 1 + random_below(WC_MAX_TESTS), true), OR, 0, round);
		error = wc_clauses_parse(&clauses, tree.text);
		if (tree.nesting > WC_MAX_NESTING) {
			cr_assert_str_eq(error, "parentheses nest at most 8 deep", "%s", tree.text);
			too_deep++;
			continue;
		}
		cr_assert_null(error, "%s: %s", tree.text, error);
		check_clauses(&tree, &clauses, round);
		check_jumps(&tree, &clauses);
	}
	cr_assert(too_deep > 0 && too_deep < 300, "%d were too deep", too_deep);
}
