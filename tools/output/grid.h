/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Aligned columns for a terminal. Cells are escaped, and a column in which
 * nothing was put is left out. A lack of memory is reported once, at the end.
 */
#ifndef WHOCALLED_OUTPUT_GRID_H
#define WHOCALLED_OUTPUT_GRID_H

#include <stdio.h>

#include "model/cause.h"
#include "util/array.h"

#define MAX_GRID_COLUMNS 56

struct grid_column {
	const char *title;	/* escaped; no titles are printed if the first column has none */
	bool right;
};

struct grid {
	const struct grid_column *columns;
	size_t nr_columns;
	const char *indent;
	size_t widths[MAX_GRID_COLUMNS], starts[MAX_GRID_COLUMNS];
	size_t most[MAX_GRID_COLUMNS];	/* if not 0, a wider cell moves only the rest of its row */
	struct array cells;
	bool failed;
};

#define GRID(list, margin) \
	((struct grid){ .columns = (list), .nr_columns = ARRAY_SIZE(list), .indent = (margin) })

/* Fill a row's cells from left to right, then end it. */
__printf(3, 4) void grid_cell(struct grid *grid, size_t column, const char *format, ...);
void grid_end_row(struct grid *grid);

/* Adds a row for each frame beyond the caller, in the caller's column. */
void grid_stack(struct grid *grid, size_t column, const struct stack *stack);

/*
 * Ends a row with @cause, which may be NULL, in @cause_column. Adds the frames of both stacks
 * below it, each in its own column.
 */
void grid_end_with_cause(struct grid *grid, size_t column, const struct stack *stack,
			 size_t cause_column, const struct cause *cause);

/* For a grid with no titles: adds @cause and its stack as rows that do not widen @column. */
void grid_remark_cause(struct grid *grid, size_t column, const struct cause *cause);

/* Prints and frees. */
int grid_print(struct grid *grid, FILE *out);

#endif /* WHOCALLED_OUTPUT_GRID_H */
