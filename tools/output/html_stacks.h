/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Packs the stacks of the page's samples, which would otherwise be most of the page. A function
 * calls few others, so a frame is written as its place in the list of its caller's callees.
 * That is nearly always one letter. page/samples.js unpacks them.
 */
#ifndef WHOCALLED_OUTPUT_HTML_STACKS_H
#define WHOCALLED_OUTPUT_HTML_STACKS_H

#include <stdio.h>

#include "util/array.h"
#include "util/map.h"

/* Zero-initialise it. */
struct html_stacks {
	struct map callers;	/* how many callees each has so far */
	struct map edges;	/* each pair of a caller and a callee, in order of first use */
	struct array letters;
};

/* Adds one stack. @frames are indexes in the page's table of names, outermost first. */
int html_stacks_add(struct html_stacks *stacks, const u32 *frames, u32 depth);

/* Prints the members "edges" and "stacks" of a JSON object, each with a comma after it. */
void html_stacks_print(FILE *out, const struct html_stacks *stacks);

void html_stacks_free(struct html_stacks *stacks);

#endif /* WHOCALLED_OUTPUT_HTML_STACKS_H */
