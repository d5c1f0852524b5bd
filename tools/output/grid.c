// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>

#include "output/escape.h"
#include "output/grid.h"
#include "output/phrase.h"

#define GAP 2

/* A cell with no text marks the end of a row. */
struct grid_cell {
	size_t column;
	char *text;
};

static void add(struct grid *grid, size_t column, char *text)
{
	struct grid_cell *cell = array_add(&grid->cells, sizeof(*cell));

	if (cell) {
		*cell = (struct grid_cell){ column, text };
		return;
	}
	grid->failed = true;
	free(text);
}

static bool is_printable_ascii(const char *text)
{
	while (*text >= ' ' && *text <= '~')
		text++;
	return !*text;
}

void grid_cell(struct grid *grid, size_t column, const char *format, ...)
{
	char *raw, *text = NULL;
	va_list args;
	size_t width;

	va_start(args, format);
	if (vasprintf(&raw, format, args) >= 0) {
		text = is_printable_ascii(raw) ? raw : escape_copy(raw, "");
		if (text != raw)
			free(raw);
	}
	va_end(args);

	if (!text || !*text) {
		grid->failed |= !text;
		free(text);
		return;
	}
	width = escape_width(text);
	width = MIN(width, grid->most[column] ?: SIZE_MAX);
	grid->widths[column] = MAX(grid->widths[column], width);
	add(grid, column, text);
}

void grid_end_row(struct grid *grid)
{
	add(grid, 0, NULL);
}

/* The @nth frame to show below a row, or NULL. Where the caller is unknown, the whole stack shows why. */
static const char *shown_frame(const struct stack *stack, u32 nth)
{
	if (!stack)
		return NULL;
	nth += stack->caller_at < stack->depth ? stack->caller_at + 1 : 0;
	return nth < stack->depth ? stack->frames[nth]->text : NULL;
}

static void add_stacks(struct grid *grid, size_t left_column, const struct stack *left,
		       size_t right_column, const struct stack *right)
{
	for (u32 i = 0; shown_frame(left, i) || shown_frame(right, i); i++) {
		if (shown_frame(left, i))
			grid_cell(grid, left_column, "  <- %s", shown_frame(left, i));
		if (shown_frame(right, i))
			grid_cell(grid, right_column, "  <- %s", shown_frame(right, i));
		grid_end_row(grid);
	}
}

void grid_stack(struct grid *grid, size_t column, const struct stack *stack)
{
	add_stacks(grid, column, stack, 0, NULL);
}

void grid_end_with_cause(struct grid *grid, size_t column, const struct stack *stack,
			 size_t cause_column, const struct cause *cause)
{
	if (cause)
		grid_cell(grid, cause_column, "%s", cause_words(cause).text);
	grid_end_row(grid);
	add_stacks(grid, column, stack, cause_column, cause ? cause->stack : NULL);
}

void grid_remark_cause(struct grid *grid, size_t column, const struct cause *cause)
{
	size_t width = grid->widths[column];

	if (!cause)
		return;
	grid_cell(grid, column, "  cause: %s", cause_words(cause).text);
	grid_end_row(grid);
	for (u32 i = 0; shown_frame(cause->stack, i); i++) {
		grid_cell(grid, column, "  cause:   <- %s", shown_frame(cause->stack, i));
		grid_end_row(grid);
	}
	grid->widths[column] = width;
}

/*
 * @at is the current output column. Padding goes before text, so that lines have no trailing
 * spaces.
 */
static void print_cell(const struct grid *grid, FILE *out, size_t column, const char *text,
		       size_t *at)
{
	size_t width = escape_width(text), start = grid->starts[column];

	if (grid->columns[column].right)
		start += grid->widths[column] - width;
	if (*at)
		start = MAX(start, *at + GAP);

	fprintf(out, "%*s%s", (int)(start - *at), "", text);
	*at = start + width;
}

static void place_columns(struct grid *grid)
{
	size_t start = strlen(grid->indent);

	for (size_t i = 0; i < grid->nr_columns; i++) {
		if (grid->widths[i] && grid->columns[0].title)
			grid->widths[i] = MAX(grid->widths[i], escape_width(grid->columns[i].title));
		grid->starts[i] = start;
		start += grid->widths[i] ? grid->widths[i] + GAP : 0;
	}
}

static void print_titles(const struct grid *grid, FILE *out)
{
	size_t at = 0;

	for (size_t i = 0; i < grid->nr_columns; i++)
		if (grid->widths[i])
			print_cell(grid, out, i, grid->columns[i].title, &at);
	fputc('\n', out);
}

int grid_print(struct grid *grid, FILE *out)
{
	struct grid_cell *cell;
	size_t at = 0;

	place_columns(grid);
	if (grid->columns[0].title && grid->cells.count && !grid->failed)
		print_titles(grid, out);

	array_for_each(cell, &grid->cells) {
		if (cell->text && !grid->failed) {
			print_cell(grid, out, cell->column, cell->text, &at);
		} else if (!grid->failed) {
			fputc('\n', out);
			at = 0;
		}
		free(cell->text);
	}
	free(grid->cells.items);
	return grid->failed ? -ENOMEM : 0;
}
