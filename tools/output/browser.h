/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A tree of callers to move about in. It shows a report whose two sides are two
 * moments, and keeps what is open and selected when a newer one takes its place.
 */
#ifndef WHOCALLED_OUTPUT_BROWSER_H
#define WHOCALLED_OUTPUT_BROWSER_H

#include "model/tree.h"
#include "output/terminal.h"

enum browser_order { BY_RATE, BY_COUNT, BY_SUM, BY_NAME };

/* Zero it, and set the first member. */
struct browser {
	bool has_sums;
	bool paused;
	enum browser_order order;

	struct tree tree;
	s64 interval_ns;	/* between the sides */
	s64 lost;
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
