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

/* How far a line has got, in bytes and in the terminal's columns. */
struct grid_place {
	size_t len, at;
};

struct grid {
	const struct grid_column *columns;
	size_t nr_columns;
	const char *indent;
	size_t widths[MAX_GRID_COLUMNS], starts[MAX_GRID_COLUMNS];
	size_t most[MAX_GRID_COLUMNS];	/* if not 0, a wider cell moves only the rest of its row */
	enum { GRID_KEEPS, GRID_MEASURES, GRID_PRINTS } pass;
	struct array cells;	/* kept for grid_print() */
	bool failed;

	/* The line that is being printed. */
	FILE *out;
	char *line;
	size_t room;
	struct grid_place end, before[MAX_GRID_COLUMNS];
};

#define GRID(list, margin) \
	((struct grid){ .columns = (list), .nr_columns = ARRAY_SIZE(list), .indent = (margin) })

/* Fill a row's cells from left to right, then end it. */
__printf(3, 4) void grid_cell(struct grid *grid, size_t column, const char *format, ...);
void grid_end_row(struct grid *grid);

/* A faster grid_cell(), for @text after a @lead of printable ASCII. */
void grid_text(struct grid *grid, size_t column, struct span lead, const char *text);

/* Only under grid_stream(): begins a row with the last row's cells to the left of its @column. */
void grid_ditto(struct grid *grid, size_t column);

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

/* Prints a long grid without keeping it: @add_rows is called to measure the rows, and again to print them. */
int grid_stream(struct grid *grid, FILE *out, int (*add_rows)(void *data), void *data);

#endif /* WHOCALLED_OUTPUT_GRID_H */
