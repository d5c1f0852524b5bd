// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/tree.h"
#include "output/page.h"

#define INDENT 3

struct walk {
	struct page *page;
	char margin[INDENT * (MAX_FRAMES + MAX_CAUSE_FRAMES + 2)];
};

/* The table's row for a node that is an event's direct caller, or else NULL. */
static const struct row *row_of(struct page *page, const struct node *node)
{
	struct cell_key key = node->key.parent->key.root;

	if (node->key.parent->key.parent)
		return NULL;
	key.caller = node->key.site;
	/* The table's view has its own copy of each cause. */
	if (node->key.cause)
		key.cause = map_find(&page->view.causes, node->key.cause, sizeof(struct cause));
	return view_find(&page->view, &key);
}

static void add_times(struct page *page, const struct node *node)
{
	if (node->sums && !page->report->is_diff)
		page_times(page, &node->sums->sums.time, NULL);
}

static void add_node(struct walk *walk, const struct node *node, int width, const char *branch)
{
	const struct row *row = row_of(walk->page, node);
	struct page *page = walk->page;

	page_counts(page, node->count[SIDE_AFTER], node->count[SIDE_BEFORE]);
	if (row)
		page_rates(page, row);
	grid_cell(&page->grid, COLUMN_CALLER, "%.*s%s%s", width, walk->margin, branch, node->key.text);
	if (row)
		page_details(page, row);
	else
		add_times(page, node);
	grid_end_with_cause(&page->grid, COLUMN_CALLER, NULL, COLUMN_CAUSE, node->key.cause);
}

/* A chain of only children stays at one indent, so that deep stacks fit the screen. */
static void add_children(struct walk *walk, const struct node *parent, int width)
{
	size_t shown = 0, limit = walk->page->layout->limit;

	for (const struct node *node = parent->children; node; node = node->next) {
		const struct node *last = node;

		if (limit && shown++ >= limit) {
			walk->page->left_out++;
			continue;
		}
		add_node(walk, node, width, node->next ? "|- " : "`- ");
		memcpy(walk->margin + width, node->next ? "|  " : "   ", INDENT);

		while (last->children && !last->children->next &&
		       !memcmp(last->count, last->children->count, sizeof(last->count))) {
			last = last->children;
			add_node(walk, last, width + INDENT, "");
		}
		add_children(walk, last, width + INDENT);
	}
}

static int fill_tree(struct page *page)
{
	struct walk walk = { .page = page };
	struct tree tree;
	int err = tree_build(&tree, page->report, page->layout->by, page->layout->order);

	for (const struct node *root = tree.roots; root; root = root->next) {
		page_counts(page, root->count[SIDE_AFTER], root->count[SIDE_BEFORE]);
		if (root->key.root.event)
			page_event(page, COLUMN_CALLER, root->key.root.event);
		else
			grid_cell(&page->grid, COLUMN_CALLER, "all");
		page_keys(page, &root->key.root);
		add_times(page, root);
		grid_end_row(&page->grid);
		add_children(&walk, root, 0);
	}
	tree_free(&tree);
	return err;
}

int tree_write(FILE *out, const struct report *report, const struct layout *layout)
{
	struct layout by_caller = *layout;

	by_caller.by = (layout->by | KEY_CALLER) & ~KEY_STACK;
	return page_write(out, report, &by_caller, fill_tree);
}
