/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each event, its callers, their callers, and so on outwards. */
#ifndef WHOCALLED_MODEL_TREE_H
#define WHOCALLED_MODEL_TREE_H

#include "model/view.h"

struct node {
	struct {
		struct node *parent;	/* NULL for a root */
		struct site *site;	/* NULL for a root */
		struct cell_key root;	/* a root's event, and its task, pid, cpu and value */
	} key;
	s64 count[NR_SIDES];
	s64 weight[NR_SIDES];		/* the count, or with ORDER_SUM the sum */
	struct node *children;		/* the heaviest first */
	struct node *next;
};

struct tree {
	struct node *roots;
	struct view view;
	struct map nodes;
};

/* The tree must be freed, even if this fails. */
int tree_build(struct tree *tree, const struct report *report, unsigned int by, enum order order);
void tree_free(struct tree *tree);

#endif /* WHOCALLED_MODEL_TREE_H */
