// SPDX-License-Identifier: GPL-2.0-or-later
/* The text tables of holders and totals. */
#include "model/holders.h"
#include "output/escape.h"
#include "output/page.h"
#include "output/units.h"

/* Totals to show by default: few, so that they do not scroll the current holders off the screen. */
#define USUAL_TOTALS 10

enum { HOLD_VALUE, HOLD_CALLER, HOLD_TASK, HOLD_NOTE };

static const struct grid_column hold_columns[] = { {}, {}, {}, {} };

enum { GROUP_SIZE, GROUP_COUNT, GROUP_OLDEST, GROUP_YOUNGEST, GROUP_CALLER, GROUP_TASK };

static const struct grid_column group_columns[] = {
	{ "SIZE", true }, { "OBJECTS", true }, { "OLDEST", true }, { "YOUNGEST", true },
	{ "CALLER", false }, { "TASK", false },
};

enum { TOTAL_HOLDS, TOTAL_HELD, TOTAL_WINNING, TOTAL_LONGEST, TOTAL_SAME, TOTAL_STRAY, TOTAL_CALLER };

static const struct grid_column total_columns[] = {
	{ "HOLDS", true }, { "HELD", true }, { "WINNING", true }, { "LONGEST", true },
	{ "UNCHANGED", true }, { "STRAY", true }, { "CALLER", false },
};

/* "cpufreq policy0 (cpus 0-3), max", or "wakeup NAME" */
static void print_object(FILE *out, const struct object *object)
{
	const char *name = object->key.name, *ending = strrchr(name, '/');
	bool is_freq = !strcmp(object->key.watch->unit, UNIT_KHZ) && ending;
	const char *digits = name;
	char stem[256];

	snprintf(stem, sizeof(stem), "%.*s", is_freq ? (int)(ending - name) : 0, name);
	escape_print(out, is_freq && take(&digits, "policy") && is_digit(*digits) ?
		     "cpufreq" : object->key.watch->name, "");
	fputc(' ', out);
	escape_print(out, is_freq ? stem : name, "");
	if (object->cpus) {
		fputs(" (cpus ", out);
		escape_print(out, object->cpus, "");
		fputc(')', out);
	}
	if (is_freq) {
		fputs(", ", out);
		escape_print(out, ending + 1, "");
	}
}

static void print_heading(FILE *out, const struct holder_row *row, bool name_source)
{
	const struct object *object = row->key.object;
	const char *unit = row->key.watch->unit;

	if (name_source) {
		escape_print(out, row->key.source->name, "");
		fputs(row->key.source->recorded ? " (events): " : ": ", out);
	}
	if (object) {
		print_object(out, object);
		fprintf(out, ": %s%s\n", effective_label(object->effective, unit).text,
			object->unpaired ? " (unpaired: puts cannot be matched to gets, so these are balances by caller)" : "");
	} else {
		const struct holder_row *first = row;
		s64 size = 0, count = 0;

		for (; row && holder_rows_together(first, row); row = map_next(row)) {
			size = add_clamped(size, row->value);
			count += row->unexplained ? 0 : row->holds;
		}
		escape_print(out, first->key.watch->name, "");
		fprintf(out, ": %s in %lld object%s\n", value_label(size, unit).text, count,
			plural(count));
	}
}

static void add_note(struct grid *grid, const struct holder_row *row)
{
	bool is_limit = row->key.watch->combine == WC_COMBINE_LIMIT;
	const struct source *source = row->key.source;
	const struct hold *hold = row->key.hold;

	if (hold->unexplained && is_limit)
		grid_cell(grid, HOLD_NOTE, "set before %s began",
			  source->recorded ? "recording" : "watching");
	else if (hold->unexplained)
		grid_cell(grid, HOLD_NOTE, "unexplained");
	else if (hold->object->unpaired)
		grid_cell(grid, HOLD_NOTE, "%lld get%s, %lld put%s", hold->gets, plural(hold->gets),
			  hold->puts, plural(hold->puts));
	else if (source->timeless)
		return;
	else if (row->key.watch->combine == WC_COMBINE_LONGEST)
		grid_cell(grid, HOLD_NOTE, "ended %s ago", duration_label(row->age_ns).text);
	else if (!is_limit)
		grid_cell(grid, HOLD_NOTE, "held for %s", duration_label(row->age_ns).text);
	else if (hold->winner)
		grid_cell(grid, HOLD_NOTE, "set %s ago, winning for %s",
			  duration_label(row->age_ns).text, duration_label(row->winning_ns).text);
	else
		grid_cell(grid, HOLD_NOTE, "set %s ago", duration_label(row->age_ns).text);
}

static void add_hold(struct grid *grid, const struct holder_row *row)
{
	const struct hold *hold = row->key.hold;
	bool marked = hold->winner && row->key.watch->combine != WC_COMBINE_SUM;

	grid_cell(grid, HOLD_VALUE, "%c %s", marked ? '>' : ' ',
		  value_label(row->value, row->key.watch->unit).text);
	grid_cell(grid, HOLD_CALLER, "%s", row->key.caller->text);
	if (row->key.task)
		grid_cell(grid, HOLD_TASK, hold->holder.pid == NO_PID ? "%s" : "%s (%d)",
			  row->key.task->comm, hold->holder.pid);
	add_note(grid, row);
	grid_end_row(grid);
	grid_stack(grid, HOLD_CALLER, row->key.stack);
}

static void add_group(struct grid *grid, const struct holder_row *row)
{
	grid_cell(grid, GROUP_SIZE, "%s", value_label(row->value, row->key.watch->unit).text);
	if (!row->unexplained)
		grid_cell(grid, GROUP_COUNT, "%lld", row->holds);
	if (!row->unexplained && !row->key.source->timeless) {
		grid_cell(grid, GROUP_OLDEST, "%s", duration_label(row->age_ns).text);
		grid_cell(grid, GROUP_YOUNGEST, "%s", duration_label(row->youngest_ns).text);
	}
	grid_cell(grid, GROUP_CALLER, "%s%s", row->key.caller->text,
		  row->unexplained ? " (unexplained)" : "");
	if (row->key.task)
		grid_cell(grid, GROUP_TASK, "%s", row->key.task->comm);
	grid_end_row(grid);
	grid_stack(grid, GROUP_CALLER, row->key.stack);
}

static int end_section(FILE *out, struct grid *grid, size_t rows, size_t limit)
{
	int err = grid_print(grid, out);

	if (limit && rows > limit)
		fprintf(out, "  ... and %zu more\n", rows - limit);
	fputc('\n', out);
	return err;
}

/* Prints the rows that belong with *@row, and moves past them. */
static int print_section(FILE *out, const struct holder_row **row, size_t limit)
{
	const struct holder_row *first = *row;
	struct grid grid = first->key.object ? GRID(hold_columns, "  ") : GRID(group_columns, "  ");
	size_t rows = 0;

	for (; *row && holder_rows_together(first, *row); *row = map_next(*row)) {
		if (rows++ >= limit && limit)
			continue;
		if (first->key.object)
			add_hold(&grid, *row);
		else
			add_group(&grid, *row);
	}
	return end_section(out, &grid, rows, limit);
}

static void add_total(struct grid *grid, const struct total *total)
{
	grid_cell(grid, TOTAL_HOLDS, "%lld", total->holds);
	if (total->held_ns) {
		grid_cell(grid, TOTAL_HELD, "%s", duration_label(total->held_ns).text);
		if (total->key.watch->combine == WC_COMBINE_LIMIT)
			grid_cell(grid, TOTAL_WINNING, "%s", duration_label(total->winning_ns).text);
		grid_cell(grid, TOTAL_LONGEST, "%s", duration_label(total->longest_ns).text);
	}
	grid_cell(grid, TOTAL_SAME, "%lld", total->unchanged);
	grid_cell(grid, TOTAL_STRAY, "%lld", total->stray);
	grid_cell(grid, TOTAL_CALLER, "%s", total->key.caller->text);
	grid_end_row(grid);
	grid_stack(grid, TOTAL_CALLER, total->key.stack);
}

/* Prints the totals of *@total's watch, and moves past them. */
static int print_totals(FILE *out, const struct total **total, size_t limit)
{
	const struct watch *watch = (*total)->key.watch;
	struct grid grid = GRID(total_columns, "  ");
	size_t rows = 0;

	escape_print(out, watch->name, "");
	fputs(", totals by caller:\n", out);
	for (; *total && (*total)->key.watch == watch; *total = map_next(*total))
		if (rows++ < limit)
			add_total(&grid, *total);
	return end_section(out, &grid, rows, limit);
}

int page_holds(FILE *out, const struct report *report, const struct layout *layout)
{
	const struct source *sources = report->holds.sources;
	const struct holder_row *row;
	const struct total *total;
	struct holders holders;
	int err = holders_build(&holders, report, layout->by);

	row = map_first(&holders.rows);
	total = map_first(&holders.totals);
	if (!row && !err && (sources || !total))
		fputs("Nothing is held.\n\n", out);
	while (row && !err) {
		print_heading(out, row, sources->next);
		err = print_section(out, &row, layout->limit);
	}
	while (total && !err)
		err = print_totals(out, &total, layout->limit ?: USUAL_TOTALS);

	holders_free(&holders);
	return err;
}
