/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The interactive tree of callers in "top". Its report's two sides are two successive
 * readings. Open nodes and the selection are kept across updates.
 */
#ifndef WHOCALLED_OUTPUT_BROWSER_H
#define WHOCALLED_OUTPUT_BROWSER_H

#include "model/tree.h"
#include "output/terminal.h"

enum browser_order { BY_RATE, BY_COUNT, BY_SUM, BY_TIME, BY_NAME };

/* Zero-initialise it, then set has_sums, has_causes and by_value. */
struct browser {
	bool has_sums, has_causes;
	bool by_value;		/* each numeric value gets a tree, as each string always does */

	enum browser_order order;
	bool has_durations;
	bool paused;
	bool hides_histogram;

	struct tree tree;
	s64 interval_ns;	/* between the sides */
	s64 lost, lost_handoffs, under_way;
	bool inexact;		/* some probe may have missed hits that lost does not count */
	struct map branches;	/* each place in the tree that has been shown */
	struct array lines;	/* what is open now, from top to bottom */
	struct branch *selected;
	size_t cursor, first, page;
};

/* @report must last until the next update. */
int browser_update(struct browser *browser, const struct report *report, s64 interval_ns);

int browser_press(struct browser *browser, int key);

/* The screen's text must be freed, even if this fails. */
int browser_draw(struct browser *browser, size_t rows, struct screen *screen);

void browser_free(struct browser *browser);

#endif /* WHOCALLED_OUTPUT_BROWSER_H */
