// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>

#include "output/escape.h"
#include "output/grid.h"
#include "output/phrase.h"
#include "util/scan.h"

#define GAP		2
#define USUAL_CELL_BYTES 256

/* A cell with no text marks the end of a row. */
struct grid_cell {
	size_t column, width;
	char *text;
};

static const struct span no_lead = { "", 0 };

static void keep_cell(struct grid *grid, size_t column, char *text, size_t width)
{
	struct grid_cell *cell = array_add(&grid->cells, sizeof(*cell));

	if (cell) {
		*cell = (struct grid_cell){ column, width, text };
		return;
	}
	grid->failed = true;
	free(text);
}

/* Returns where @len more bytes go in the line, or NULL if memory runs out. */
static char *extend_line(struct grid *grid, size_t len)
{
	size_t needed = grid->end.len + len;

	if (needed >= grid->room) {
		char *line = realloc(grid->line, 2 * needed + 1);

		if (!line) {
			grid->failed = true;
			return NULL;
		}
		grid->line = line;
		grid->room = 2 * needed + 1;
	}
	grid->end.len = needed;
	return grid->line + needed - len;
}

/* Padding goes before text, so that lines have no trailing spaces. */
static void print_cell(struct grid *grid, size_t column, struct span lead, struct span text, size_t width)
{
	size_t start = grid->starts[column], at = grid->end.at;
	char *p;

	if (grid->columns[column].right)
		start += grid->widths[column] - width;
	if (at)
		start = MAX(start, at + GAP);

	grid->before[column] = grid->end;
	grid->end.at = start + width;
	p = extend_line(grid, start - at + lead.len + text.len);
	if (!p)
		return;
	memset(p, ' ', start - at);
	memcpy(mempcpy(p + start - at, lead.at, lead.len), text.at, text.len);
}

/* @text is escaped already. */
static void add_cell(struct grid *grid, size_t column, struct span lead, struct span text, size_t width)
{
	char *kept;

	if (grid->pass == GRID_PRINTS) {
		print_cell(grid, column, lead, text, width);
		return;
	}
	grid->widths[column] = MAX(grid->widths[column], MIN(width, grid->most[column] ?: SIZE_MAX));
	if (grid->pass == GRID_MEASURES)
		return;
	if (asprintf(&kept, "%.*s%s", (int)lead.len, lead.at, text.at) < 0)
		grid->failed = true;
	else
		keep_cell(grid, column, kept, width);
}

void grid_text(struct grid *grid, size_t column, struct span lead, const char *text)
{
	struct span plain = span_of(text);
	char *escaped;

	if (scan_is_printable(plain)) {
		if (lead.len || plain.len)
			add_cell(grid, column, lead, plain, lead.len + plain.len);
		return;
	}
	escaped = escape_copy(text, "");
	if (escaped)
		add_cell(grid, column, lead, span_of(escaped), lead.len + escape_width(escaped));
	grid->failed |= !escaped;
	free(escaped);
}

void grid_cell(struct grid *grid, size_t column, const char *format, ...)
{
	char usual[USUAL_CELL_BYTES], *text = usual;
	va_list args;
	int len;

	va_start(args, format);
	len = vsnprintf(usual, sizeof(usual), format, args);
	va_end(args);
	if (len >= (int)sizeof(usual)) {
		va_start(args, format);
		len = vasprintf(&text, format, args);
		va_end(args);
	}
	if (len < 0) {
		grid->failed = true;
		return;
	}
	grid_text(grid, column, no_lead, text);
	if (text != usual)
		free(text);
}

void grid_ditto(struct grid *grid, size_t column)
{
	if (grid->pass == GRID_PRINTS)
		grid->end = grid->before[column];
}

void grid_end_row(struct grid *grid)
{
	char *newline = grid->pass == GRID_PRINTS ? extend_line(grid, 1) : NULL;

	if (grid->pass == GRID_KEEPS)
		keep_cell(grid, 0, NULL, 0);
	if (newline && !grid->failed) {
		*newline = '\n';
		fwrite_unlocked(grid->line, 1, grid->end.len, grid->out);
	}
	grid->end = (struct grid_place){};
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
	const struct span arrow = span_of("  <- ");

	for (u32 i = 0; shown_frame(left, i) || shown_frame(right, i); i++) {
		if (shown_frame(left, i))
			grid_text(grid, left_column, arrow, shown_frame(left, i));
		if (shown_frame(right, i))
			grid_text(grid, right_column, arrow, shown_frame(right, i));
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

static void begin_printing(struct grid *grid, FILE *out)
{
	place_columns(grid);
	grid->pass = GRID_PRINTS;
	grid->out = out;
	for (size_t i = 0; i < grid->nr_columns && grid->columns[0].title; i++) {
		const char *title = grid->columns[i].title;

		if (grid->widths[i])
			print_cell(grid, i, no_lead, span_of(title), escape_width(title));
	}
	if (grid->end.len)
		grid_end_row(grid);
}

static int end_printing(struct grid *grid)
{
	free(grid->line);
	grid->line = NULL;
	return grid->failed ? -ENOMEM : 0;
}

int grid_print(struct grid *grid, FILE *out)
{
	struct grid_cell *cell;

	if (grid->cells.count)
		begin_printing(grid, out);
	array_for_each(cell, &grid->cells) {
		if (cell->text)
			print_cell(grid, cell->column, no_lead, span_of(cell->text), cell->width);
		else
			grid_end_row(grid);
		free(cell->text);
	}
	free(grid->cells.items);
	return end_printing(grid);
}

int grid_stream(struct grid *grid, FILE *out, int (*add_rows)(void *data), void *data)
{
	int err;

	grid->pass = GRID_MEASURES;
	err = add_rows(data);
	if (!err) {
		begin_printing(grid, out);
		err = add_rows(data);
	}
	return end_printing(grid) ?: err;
}
