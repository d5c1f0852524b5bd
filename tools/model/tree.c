// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/tree.h"
#include "util/array.h"

struct root_key {
	struct cell_key key;
	size_t rank;		/* by its first row, from 1 */
};

/* A cause's stack, spelled as frames. */
struct cause_path {
	const struct cause *cause;
	u32 depth;
	const char *frames[];
};

/* A row's way from its root outwards. Step 0 is its caller. */
struct path {
	const struct row *row;
	const struct root_key *root;
	struct site *caller;
	struct cause *cause;		/* without its stack */
	struct site *const *frames;	/* the sites of steps 1 to nr_sites - 1 */
	const char *const *beyond;	/* the texts of the steps after those */
	u32 nr_sites, nr_steps;
};

static struct site *site_at(const struct path *path, u32 step)
{
	return step >= path->nr_sites ? NULL : step ? path->frames[step] : path->caller;
}

/* Each text is stored once, so its address identifies the frame. NULL is past the path's end. */
static const char *text_at(const struct path *path, u32 step)
{
	if (step < path->nr_sites)
		return site_at(path, step)->text;
	return step < path->nr_steps ? path->beyond[step - path->nr_sites] : NULL;
}

/* Orders two paths by the node that each has at @level. One that has ended comes first. */
static int compare_at(const struct path *a, const struct path *b, u32 level)
{
	if (!level)
		return COMPARE(a->root->rank, b->root->rank);
	return COMPARE((uintptr_t)text_at(a, level - 1), (uintptr_t)text_at(b, level - 1)) ?:
	       level == 1 ? COMPARE((uintptr_t)a->cause, (uintptr_t)b->cause) : 0;
}

static int compare_paths(const void *left, const void *right)
{
	const struct path *a = left, *b = right;
	int order = 0;

	for (u32 level = 0; !order && level <= MAX(a->nr_steps, b->nr_steps); level++)
		order = compare_at(a, b, level);
	return order;
}

static const struct cause_path *get_cause_path(struct tree *tree, const struct cause *cause)
{
	struct cause_path *path = map_find(&tree->cause_paths, &cause, sizeof(void *));
	const char *frames[MAX_CAUSE_FRAMES];
	int depth;

	if (path)
		return path;
	depth = cause_frames(&tree->texts, cause, frames);
	if (depth < 0)
		return NULL;
	path = map_add(&tree->cause_paths, &cause, sizeof(void *), 0, sizeof(*path) + depth * sizeof(*frames));
	if (path) {
		path->depth = depth;
		memcpy(path->frames, frames, depth * sizeof(*frames));
	}
	return path;
}

static const struct root_key *get_root_key(struct tree *tree, struct cell_key key)
{
	struct root_key *root;

	key.cause = NULL;
	key.caller = NULL;
	key.stack = NULL;
	root = map_intern(&tree->root_keys, struct root_key, key, &key, sizeof(key));
	if (root && !root->rank)
		root->rank = map_count(&tree->root_keys);
	return root;
}

static int make_path(struct tree *tree, const struct row *row, unsigned int by, struct path *path)
{
	const struct stack *stack = row->key.stack;
	bool has_frames = stack && stack->caller_at < stack->depth;

	*path = (struct path){
		.row = row,
		.root = get_root_key(tree, row->key),
		.caller = row->key.caller,
		.cause = row->key.cause,
		.frames = has_frames ? stack->frames + stack->caller_at : NULL,
		.nr_sites = has_frames ? stack->depth - stack->caller_at : 1,
	};
	path->nr_steps = path->nr_sites;
	if (path->cause && path->cause->stack) {
		const struct cause_path *beyond = get_cause_path(tree, path->cause);

		if (!beyond)
			return -ENOMEM;
		path->beyond = beyond->frames;
		path->nr_steps += beyond->depth;
	}
	if (!path->root)
		return -ENOMEM;
	return view_cause(&tree->view.causes, &tree->view.stacks, &path->cause, by & ~KEY_STACK);
}

/* Moves @node to @level of its first path. */
static void set_level(struct node *node, u32 level)
{
	node->level = level;
	if (!level) {
		node->key.root = node->first->root->key;
		return;
	}
	node->key.text = text_at(node->first, level - 1);
	node->key.site = site_at(node->first, level - 1);
	node->key.cause = level == 1 ? node->first->cause : NULL;
}

static int add_row(struct node *node, const struct row *row, enum order order)
{
	const struct timed_sums *from = row->sums[SIDE_AFTER];

	for (int side = 0; side < NR_SIDES; side++) {
		node->count[side] = add_clamped(node->count[side], row->tally[side].count);
		node->weight[side] = add_clamped(node->weight[side], row_weight(row, side, order));
	}
	if (!from)
		return 0;
	node->sums = node->sums ?: calloc(1, sizeof(*node->sums));
	if (!node->sums)
		return -ENOMEM;
	sums_add(&node->sums->sums, &from->sums);
	for (int i = 0; i < NR_TIME_BUCKETS; i++)
		node->sums->histogram[i] = add_clamped(node->sums->histogram[i], from->histogram[i]);
	return 0;
}

static int compare_nodes(const void *left, const void *right)
{
	const struct node *a = left, *b = right;

	return COMPARE(b->weight[SIDE_AFTER], a->weight[SIDE_AFTER]) ?:
	       COMPARE(b->weight[SIDE_BEFORE], a->weight[SIDE_BEFORE]) ?:
	       strcmp(a->key.text ?: "", b->key.text ?: "") ?: cause_compare(a->key.cause, b->key.cause) ?:
	       COMPARE(a->first, b->first);
}

/* Makes the nodes that these paths have at @level, as one array that is also a list. */
static int make_siblings(const struct tree *tree, const struct path *path, const struct path *end,
			 u32 level, struct node **list)
{
	struct array nodes = {};
	struct node *node = NULL;
	int err = 0;

	for (; path < end && !err; path++) {
		if (!node || compare_at(node->first, path, level)) {
			node = array_add(&nodes, sizeof(*node));
			if (!node) {
				err = -ENOMEM;
				break;
			}
			node->first = path;
			set_level(node, level);
		}
		node->end = path + 1;
		err = add_row(node, path->row, tree->order);
	}
	array_sort(&nodes, sizeof(*node), compare_nodes);
	*list = nodes.count ? realloc(nodes.items, nodes.count * sizeof(*node)) ?: nodes.items : NULL;
	for (size_t i = 1; i < nodes.count; i++)
		(*list)[i - 1].next = &(*list)[i];
	return err;
}

static void free_siblings(struct node *list)
{
	for (struct node *node = list; node; node = node->next) {
		free_siblings(node->children);
		free(node->sums);
	}
	free(list);
}

int tree_open(const struct tree *tree, struct node *node)
{
	const struct path *path = node->first;

	while (path < node->end && path->nr_steps == node->level)
		path++;
	return node->children ? 0 : make_siblings(tree, path, node->end, node->level + 1, &node->children);
}

void tree_close(struct node *node)
{
	free_siblings(node->children);
	node->children = NULL;
}

bool tree_follow(struct node *node)
{
	const struct path *path = node->first, *last = node->end - 1;

	for (; path <= last && path->nr_steps == node->level; path++)
		if (path->row->tally[SIDE_AFTER].count || path->row->tally[SIDE_BEFORE].count)
			return false;
	if (path > last || (path < last && compare_at(path, last, node->level + 1)))
		return false;
	node->first = path;
	set_level(node, node->level + 1);
	return true;
}

int tree_begin(struct tree *tree, const struct report *report, unsigned int by, enum order order)
{
	const struct row *row;
	size_t count = 0;
	int err;

	*tree = (struct tree){ .order = order };
	err = view_build(&tree->view, report, by | KEY_STACK, order);
	if (err || !map_count(&tree->view.rows))
		return err;
	tree->paths = calloc(map_count(&tree->view.rows), sizeof(*tree->paths));
	if (!tree->paths)
		return -ENOMEM;
	map_for_each(row, &tree->view.rows) {
		err = make_path(tree, row, by, &tree->paths[count++]);
		if (err)
			return err;
	}
	qsort(tree->paths, count, sizeof(*tree->paths), compare_paths);
	return make_siblings(tree, tree->paths, tree->paths + count, 0, &tree->roots);
}

static int open_all(const struct tree *tree, struct node *node)
{
	int err = 0;

	for (; node && !err; node = node->next)
		err = tree_open(tree, node) ?: open_all(tree, node->children);
	return err;
}

int tree_build(struct tree *tree, const struct report *report, unsigned int by, enum order order)
{
	return tree_begin(tree, report, by, order) ?: open_all(tree, tree->roots);
}

void tree_free(struct tree *tree)
{
	free_siblings(tree->roots);
	free(tree->paths);
	map_free(&tree->root_keys);
	map_free(&tree->cause_paths);
	map_free(&tree->texts);
	view_free(&tree->view);
}
