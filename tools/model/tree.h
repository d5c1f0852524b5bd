/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Each event, its callers, their callers, and so on outwards. A caller has a node for each of its
 * causes, and the stack of a cause lies beyond the outermost frame.
 *
 * Stacks share few frames, so a whole tree has many more nodes than its view has rows. The rows
 * are therefore sorted by path, and a node is a range of them that is made only when it is needed.
 */
#ifndef WHOCALLED_MODEL_TREE_H
#define WHOCALLED_MODEL_TREE_H

#include "model/view.h"

struct path;

struct node {
	struct {
		const char *text;	/* of the frame, stored once; NULL for a root */
		struct site *site;	/* NULL for a root, and in the stack of a cause */
		struct cause *cause;	/* only in a root's children, and without its stack */
		struct cell_key root;	/* a root's event, and its task, pid, cpu and value */
	} key;
	u32 level;			/* 0 for a root, 1 for a direct caller */
	s64 count[NR_SIDES];
	s64 weight[NR_SIDES];		/* as row_weight() */
	struct timed_sums *sums;	/* of SIDE_AFTER; NULL if its rows have none */
	struct node *children;		/* the heaviest first; NULL until tree_open() */
	struct node *next;
	const struct path *first, *end;	/* the rows that pass through it */
};

struct tree {
	struct node *roots;
	struct view view;
	enum order order;
	struct path *paths;
	struct map root_keys, cause_paths, texts;
};

/* Makes the roots. The tree must be freed, even if this fails. */
int tree_begin(struct tree *tree, const struct report *report, unsigned int by, enum order order);

/* The same, and opens every node. */
int tree_build(struct tree *tree, const struct report *report, unsigned int by, enum order order);
void tree_free(struct tree *tree);

/* Makes the node's children, unless it has them. tree_close() frees them and all below them. */
int tree_open(const struct tree *tree, struct node *node);
void tree_close(struct node *node);

/*
 * If all the calls of @node came through one child, turns @node into that child and returns true.
 * Use it on a copy of a closed node that is not a root.
 */
bool tree_follow(struct node *node);

#endif /* WHOCALLED_MODEL_TREE_H */
