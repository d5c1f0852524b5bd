// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/tree.h"
#include "output/page.h"

#define INDENT 3

struct walk {
	struct page *page;
	struct tree tree;
	const struct node *root;
	char margin[INDENT * (MAX_FRAMES + MAX_CAUSE_FRAMES + 2)];
};

/* The table's row for a node that is an event's direct caller, or else NULL. */
static const struct row *row_of(const struct walk *walk, const struct node *node)
{
	struct view *view = &walk->page->view;
	struct cell_key key = walk->root->key.root;

	if (node->level != 1)
		return NULL;
	key.caller = node->key.site;
	/* The table's view has its own copy of each cause. */
	if (node->key.cause)
		key.cause = map_find(&view->causes, node->key.cause, sizeof(struct cause));
	return view_find(view, &key);
}

static void add_times(struct page *page, const struct node *node)
{
	if (node->sums && !page->report->is_diff)
		page_times(page, &node->sums->sums.time, NULL);
}

/* The line begins with @width bytes of the margin. If @is_ditto, it has the counts of the line above. */
static void add_node(struct walk *walk, const struct node *node, size_t width, bool is_ditto)
{
	const struct row *row = row_of(walk, node);
	struct page *page = walk->page;

	if (is_ditto)
		grid_ditto(&page->grid, COLUMN_CALLER);
	else
		page_counts(page, node->count[SIDE_AFTER], node->count[SIDE_BEFORE]);
	if (row)
		page_rates(page, row);
	grid_text(&page->grid, COLUMN_CALLER, (struct span){ walk->margin, width }, node->key.text);
	if (row)
		page_details(page, row);
	else
		add_times(page, node);
	grid_end_with_cause(&page->grid, COLUMN_CALLER, NULL, COLUMN_CAUSE, node->key.cause);
}

/* A chain of only children stays at one indent, so that deep stacks fit the screen. */
static int add_children(struct walk *walk, struct node *parent, size_t width)
{
	size_t shown = 0, limit = walk->page->layout->limit;
	int err = tree_open(&walk->tree, parent);

	for (const struct node *node = parent->children; node && !err; node = node->next) {
		struct node last = *node;

		if (limit && shown++ >= limit) {
			walk->page->left_out++;
			continue;
		}
		memcpy(walk->margin + width, node->next ? "|- " : "`- ", INDENT);
		add_node(walk, node, width + INDENT, false);
		memcpy(walk->margin + width, node->next ? "|  " : "   ", INDENT);

		/* A direct caller's line may have rates too, which must not be repeated. */
		while (tree_follow(&last))
			add_node(walk, &last, width + INDENT, last.level > 2);
		err = add_children(walk, &last, width + INDENT);
	}
	tree_close(parent);
	return err;
}

static int add_roots(void *data)
{
	struct walk *walk = data;
	struct page *page = walk->page;
	int err = 0;

	page->left_out = 0;
	for (struct node *root = walk->tree.roots; root && !err; root = root->next) {
		page_counts(page, root->count[SIDE_AFTER], root->count[SIDE_BEFORE]);
		if (root->key.root.event)
			page_event(page, COLUMN_CALLER, root->key.root.event);
		else
			grid_cell(&page->grid, COLUMN_CALLER, "all");
		page_keys(page, &root->key.root);
		add_times(page, root);
		grid_end_row(&page->grid);
		walk->root = root;
		err = add_children(walk, root, 0);
	}
	return err;
}

static int fill_tree(struct page *page)
{
	struct walk walk = { .page = page };
	int err = tree_begin(&walk.tree, page->report, page->layout->by, page->layout->order) ?:
		  grid_stream(&page->grid, page->out, add_roots, &walk);

	tree_free(&walk.tree);
	return err;
}

int tree_write(FILE *out, const struct report *report, const struct layout *layout)
{
	struct layout by_caller = *layout;

	by_caller.by = (layout->by | KEY_CALLER) & ~KEY_STACK;
	return page_write(out, report, &by_caller, fill_tree);
}
