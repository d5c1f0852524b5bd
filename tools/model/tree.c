// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/tree.h"
#include "util/array.h"

static int add_sums(struct node *node, const struct timed_sums *from)
{
	if (!node->sums)
		node->sums = calloc(1, sizeof(*node->sums));
	if (!node->sums)
		return -ENOMEM;
	sums_add(&node->sums->sums, &from->sums);
	for (int i = 0; i < NR_TIME_BUCKETS; i++)
		node->sums->histogram[i] = add_clamped(node->sums->histogram[i], from->histogram[i]);
	return 0;
}

static struct node *add_node(struct tree *tree, const struct node *wanted, const struct row *row,
			     enum order order)
{
	struct node *node;

	node = map_intern(&tree->nodes, struct node, key, &wanted->key, sizeof(wanted->key));
	for (int side = 0; node && side < NR_SIDES; side++) {
		node->count[side] = add_clamped(node->count[side], row->tally[side].count);
		node->weight[side] = add_clamped(node->weight[side], row_weight(row, side, order));
	}
	return node && row->sums[SIDE_AFTER] && add_sums(node, row->sums[SIDE_AFTER]) ? NULL : node;
}

static int add_cause(struct tree *tree, struct node *node, const struct row *row, enum order order)
{
	const char *frames[MAX_CAUSE_FRAMES];
	int depth = cause_frames(&tree->texts, row->key.cause, frames);

	for (int i = 0; node && i < depth; i++)
		node = add_node(tree, &(struct node){ .key.parent = node, .key.text = frames[i] }, row, order);
	return node && depth >= 0 ? 0 : -ENOMEM;
}

static int add_row(struct tree *tree, const struct row *row, unsigned int by, enum order order)
{
	const struct stack *stack = row->key.stack;
	struct node wanted = { .key.root = row->key };
	struct site *site = row->key.caller;
	struct cause *cause = row->key.cause;
	u32 at = stack ? stack->caller_at : 0;
	struct node *node;

	if (view_cause(&tree->view.causes, &tree->view.stacks, &cause, by & ~KEY_STACK))
		return -ENOMEM;
	wanted.key.root.cause = NULL;
	wanted.key.root.caller = NULL;
	wanted.key.root.stack = NULL;
	node = add_node(tree, &wanted, row, order);

	while (node && site) {
		wanted = (struct node){ .key = { .parent = node, .text = site->text, .site = site, .cause = cause } };
		node = add_node(tree, &wanted, row, order);
		cause = NULL;
		site = stack && ++at < stack->depth ? stack->frames[at] : NULL;
	}
	if (!node)
		return -ENOMEM;
	return row->key.cause && row->key.cause->stack ? add_cause(tree, node, row, order) : 0;
}

/* Sorts lightest first: nodes are then pushed on their parent's list, which reverses the order. */
static int compare_nodes(const void *left, const void *right)
{
	const struct node *a = *(struct node *const *)left, *b = *(struct node *const *)right;

	return COMPARE(a->weight[SIDE_AFTER], b->weight[SIDE_AFTER]) ?:
	       COMPARE(a->weight[SIDE_BEFORE], b->weight[SIDE_BEFORE]) ?:
	       strcmp(b->key.text ?: "", a->key.text ?: "") ?: cause_compare(b->key.cause, a->key.cause);
}

static void push(struct node **list, struct node *node)
{
	node->next = *list;
	*list = node;
}

/*
 * Sorts one list of siblings. Most nodes have none, so this is far cheaper than sorting all
 * nodes.
 */
static int sort_siblings(struct node **list, struct array *scratch)
{
	struct node **slot;

	if (!*list || !(*list)->next)
		return 0;
	for (scratch->count = 0; *list; *list = (*list)->next) {
		slot = array_add(scratch, sizeof(void *));
		if (!slot)
			return -ENOMEM;
		*slot = *list;
	}
	array_sort(scratch, sizeof(void *), compare_nodes);
	array_for_each(slot, scratch)
		push(list, *slot);
	return 0;
}

int tree_build(struct tree *tree, const struct report *report, unsigned int by, enum order order)
{
	struct array scratch = {};
	struct node *node;
	struct row *row;
	int err;

	*tree = (struct tree){};
	err = view_build(&tree->view, report, by | KEY_STACK, order);
	for (row = map_first(&tree->view.rows); row && !err; row = map_next(row))
		err = add_row(tree, row, by, order);
	if (err)
		return err;

	map_for_each(node, &tree->nodes)
		push(node->key.parent ? &node->key.parent->children : &tree->roots, node);
	err = sort_siblings(&tree->roots, &scratch);
	map_for_each(node, &tree->nodes)
		err = err ?: sort_siblings(&node->children, &scratch);
	free(scratch.items);
	return err;
}

void tree_free(struct tree *tree)
{
	struct node *node;

	map_for_each(node, &tree->nodes)
		free(node->sums);
	map_free(&tree->nodes);
	map_free(&tree->texts);
	view_free(&tree->view);
}
