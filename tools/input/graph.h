/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The lines of the function_graph tracer. Each column is optional:
 *
 *   16.366137 |  3)  worker-231  | d..1. | + 17.464 us  |  BODY
 *
 * The body is a function's entry, which funcgraph-retaddr gives a caller; a return; or an event
 * or a message, inside a comment.
 */
#ifndef WHOCALLED_INPUT_GRAPH_H
#define WHOCALLED_INPUT_GRAPH_H

#include "input/columns.h"
#include "input/reader.h"

enum graph_line { GRAPH_NOT, GRAPH_NOTHING, GRAPH_FUNCTION, GRAPH_EVENT, GRAPH_MESSAGE };

struct graph {
	bool is_announced;	/* a header named the tracer, so lines with no columns are its too */
	struct map running;	/* the task that each CPU last switched to */
};

/*
 * Returns what kind of line @p is, or -ENOMEM. Fills @columns, with the task if it is known. For
 * a comment, moves @end back to where the text inside it ends, and puts a NUL there.
 */
int graph_parse(struct graph *graph, struct reader *reader, const char *p, char **end,
		struct columns *columns);

void graph_free(struct graph *graph);

#endif /* WHOCALLED_INPUT_GRAPH_H */
