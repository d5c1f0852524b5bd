/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Aligned columns for a terminal. Cells are escaped, and a column in which
 * nothing was put is left out. A lack of memory is reported once, at the end.
 */
#ifndef WHOCALLED_OUTPUT_GRID_H
#define WHOCALLED_OUTPUT_GRID_H

#include <stdio.h>

#include "model/names.h"
#include "util/array.h"

#define MAX_GRID_COLUMNS 24

struct grid_column {
	const char *title;	/* no titles are printed if the first column has none */
	bool right;
};

struct grid {
	const struct grid_column *columns;
	size_t nr_columns;
	const char *indent;
	size_t widths[MAX_GRID_COLUMNS];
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

/* Prints and frees. */
int grid_print(struct grid *grid, FILE *out);

#endif /* WHOCALLED_OUTPUT_GRID_H */
