/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Each event, its callers, their callers, and so on outwards. A caller has a node for each of its
 * causes, and the stack of a cause lies beyond the outermost frame.
 */
#ifndef WHOCALLED_MODEL_TREE_H
#define WHOCALLED_MODEL_TREE_H

#include "model/view.h"

struct node {
	struct {
		struct node *parent;	/* NULL for a root */
		const char *text;	/* of the frame, stored once; NULL for a root */
		struct site *site;	/* NULL for a root, and in the stack of a cause */
		struct cause *cause;	/* only in a root's children, and without its stack */
		struct cell_key root;	/* a root's event, and its task, pid, cpu and value */
	} key;
	s64 count[NR_SIDES];
	s64 weight[NR_SIDES];		/* as row_weight() */
	struct timed_sums *sums;	/* of SIDE_AFTER; NULL if its rows have none */
	struct node *children;		/* the heaviest first */
	struct node *next;
};

struct tree {
	struct node *roots;
	struct view view;
	struct map nodes, texts;
};

/* The tree must be freed, even if this fails. */
int tree_build(struct tree *tree, const struct report *report, unsigned int by, enum order order);
void tree_free(struct tree *tree);

#endif /* WHOCALLED_MODEL_TREE_H */
