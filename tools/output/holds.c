// SPDX-License-Identifier: GPL-2.0-or-later
/* The text tables of holders and totals. */
#include "output/escape.h"
#include "output/hold_words.h"
#include "output/page.h"
#include "output/units.h"

/* Totals to show by default: few, so that they do not scroll the current holders off the screen. */
#define USUAL_TOTALS 10

enum { HOLD_VALUE, HOLD_CALLER, HOLD_MODULE, HOLD_TASK, HOLD_PROCESS, HOLD_NOTE };

static const struct grid_column hold_columns[] = { {}, {}, {}, {}, {}, {} };

enum {
	GROUP_SIZE, GROUP_VALUE, GROUP_OBJECTS, GROUP_HOLDS, GROUP_OLDEST, GROUP_YOUNGEST, GROUP_OBJECT,
	GROUP_CALLER, GROUP_MODULE, GROUP_TASK, GROUP_PROCESS, GROUP_TASKS, GROUP_KEYS, GROUP_CAUSE,
};

static const struct grid_column group_columns[] = {
	{ "SIZE", true }, { "VALUE", true }, { "OBJECTS", true }, { "HOLDS", true }, { "OLDEST", true },
	{ "YOUNGEST", true }, { "OBJECT", false }, { "CALLER", false }, { "MODULE", false },
	{ "TASK", false }, { "PROCESS", false }, { "TASKS", false }, { "KEYS", false }, { "CAUSE", false },
};

enum {
	TOTAL_HOLDS, TOTAL_HELD, TOTAL_WINNING, TOTAL_LONGEST, TOTAL_SAME, TOTAL_STRAY, TOTAL_CALLER,
	TOTAL_MODULE, TOTAL_CAUSE,
};

static const struct grid_column total_columns[] = {
	{ "HOLDS", true }, { "HELD", true }, { "WINNING", true }, { "LONGEST", true },
	{ "UNCHANGED", true }, { "STRAY", true }, { "CALLER", false }, { "MODULE", false },
	{ "CAUSE", false },
};

struct holds_page {
	FILE *out;
	const struct report *report;
	const struct layout *layout;
};

/* "cpufreq policy0 (cpus 0-3), max", or "wakeup NAME" */
static void print_object(FILE *out, const struct object *object)
{
	struct object_label label = object_label(object);
	const char *name = label.text, *ending = strrchr(name, '/');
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

/* Sums up the groups that belong with @row. */
static void print_groups_heading(FILE *out, const struct holder_row *row)
{
	const struct watch *watch = row->key.watch;
	const struct holder_row *first = row;
	s64 size = 0, count = 0;

	for (; row && holder_rows_together(first, row); row = map_next(row)) {
		size = add_clamped(size, row->value);
		count += row->key.idle || (row->unexplained && watch_is_memory(watch)) ? 0 : row->holds;
	}
	escape_print(out, watch->name, "");
	if (watch_is_memory(watch))
		fprintf(out, ": %s in %lld object%s\n", value_label(size, watch->unit).text, count,
			plural(count));
	else
		fprintf(out, ": %lld %s%s\n", count, watch_is_blocked(watch) ? "task" : "hold", plural(count));
}

static void print_heading(FILE *out, const struct holder_row *row, bool name_source)
{
	const struct object *object = row->key.object;

	if (name_source) {
		escape_print(out, row->key.source->name, "");
		fputs(row->key.source->recorded ? " (events): " : ": ", out);
	}
	if (!row->key.hold) {
		print_groups_heading(out, row);
		return;
	}
	print_object(out, object);
	fprintf(out, ": %s%s\n", effective_label(object->effective, row->key.watch->unit).text,
		object->unpaired ? " (unpaired: puts cannot be matched to gets, so these are balances by caller)" : "");
}

static void add_module(struct grid *grid, size_t column, const char *module)
{
	if (module)
		grid_cell(grid, column, "%s", *module ? module : "vmlinux");
}

/* Fills the caller's column and the next three: those of the module, the task and the process. */
static void add_holder(struct grid *grid, size_t column, const struct holder_row *row)
{
	const struct holder *holder = &row->key.holder;

	if (holder->owner)
		grid_cell(grid, column, "owned by %s", holder->owner);
	else if (holder->caller)
		grid_cell(grid, column, "%s%s", holder->caller->text,
			  row->unexplained && !row->key.hold ? " (unexplained)" : "");
	add_module(grid, column + 1, row->key.module);
	if (holder->task)
		grid_cell(grid, column + 2, "%s", task_words(holder->task, holder->pid,
							     row->exited && !holder->process).text);
	if (holder->process)
		grid_cell(grid, column + 3, "%s%s", row->key.hold ? "in " : "",
			  task_words(holder->process, holder->tgid, row->exited).text);
}

static void add_hold(const struct holds_page *page, struct grid *grid, const struct holder_row *row)
{
	bool marked = row->winner && row->key.watch->combine != WC_COMBINE_SUM;
	struct phrase note = hold_words(&page->report->holds, row);

	grid_cell(grid, HOLD_VALUE, "%c %s", marked ? '>' : ' ',
		  value_label(row->value, row->key.watch->unit).text);
	add_holder(grid, HOLD_CALLER, row);
	if (*note.text)
		grid_cell(grid, HOLD_NOTE, "%s", note.text);
	grid_end_row(grid);
	grid_stack(grid, HOLD_CALLER, row->key.holder.stack);
	grid_remark_cause(grid, HOLD_CALLER, row->key.holder.cause);
}

static void add_group(const struct holds_page *page, struct grid *grid, const struct holder_row *row)
{
	const struct watch *watch = row->key.watch;
	const struct holder *holder = &row->key.holder;
	bool is_memory = watch_is_memory(watch), is_blocked = watch_is_blocked(watch);

	if (!is_blocked)
		grid_cell(grid, is_memory ? GROUP_SIZE : GROUP_VALUE, "%s%s",
			  row->winner && watch->combine != WC_COMBINE_SUM ? "> " : "",
			  value_label(row->value, watch->unit).text);
	if (!is_memory || !row->unexplained)
		grid_cell(grid, is_memory ? GROUP_OBJECTS : GROUP_HOLDS, "%lld", row->holds);
	if (!row->unexplained && !holder->owner && !row->key.source->timeless) {
		grid_cell(grid, GROUP_OLDEST, "%s%s", row->older ? "over " : "",
			  duration_label(row->age_ns).text);
		grid_cell(grid, GROUP_YOUNGEST, "%s%s", row->older && row->youngest_ns == row->age_ns ?
			  "over " : "", duration_label(row->youngest_ns).text);
	}
	if (row->key.object)
		grid_cell(grid, GROUP_OBJECT, "%s", object_label(row->key.object).text);
	add_holder(grid, GROUP_CALLER, row);
	if (watch_is_grouped(watch) && !is_memory && !(page->layout->by & LIVE_KEYS))
		grid_cell(grid, is_blocked ? GROUP_TASKS : GROUP_KEYS, "%s", example_words(row).text);
	grid_end_with_cause(grid, GROUP_CALLER, holder->stack, GROUP_CAUSE, holder->cause);
}

static int end_table(FILE *out, struct grid *grid, size_t rows, size_t limit)
{
	int err = grid_print(grid, out);

	if (limit && rows > limit)
		fprintf(out, "  ... and %zu more\n", rows - limit);
	return err;
}

/* Prints the rows that belong with *@row, and moves past them. */
static int print_section(const struct holds_page *page, const struct holder_row **row)
{
	const struct filter *filter = &page->report->filter;
	bool folds = !(page->layout->by & LIVE_KEYS) && !filter->callers && !filter->tasks;
	const struct holder_row *first = *row;
	struct grid grid = first->key.hold ? GRID(hold_columns, "  ") : GRID(group_columns, "  ");
	size_t rows = 0, limit = page->layout->limit;
	s64 idle = 0;
	int err;

	for (; *row && holder_rows_together(first, *row); *row = map_next(*row)) {
		if (folds && (*row)->key.idle)
			idle += (*row)->holds;
		else if (rows++ < limit || !limit)
			(first->key.hold ? add_hold : add_group)(page, &grid, *row);
	}
	err = end_table(page->out, &grid, rows, limit);
	if (idle)
		fprintf(page->out, "  and %lld idle kernel thread%s, which --by +task lists\n", idle,
			plural(idle));
	fputc('\n', page->out);
	return err;
}

static void add_total(struct grid *grid, const struct total *total, unsigned int by)
{
	const struct site *caller = total->key.caller;

	grid_cell(grid, TOTAL_HOLDS, "%lld", total->holds);
	if (total->held_ns) {
		grid_cell(grid, TOTAL_HELD, "%s", duration_label(total->held_ns).text);
		if (total->key.watch->combine == WC_COMBINE_LIMIT)
			grid_cell(grid, TOTAL_WINNING, "%s", duration_label(total->winning_ns).text);
		grid_cell(grid, TOTAL_LONGEST, "%s", duration_label(total->longest_ns).text);
	}
	grid_cell(grid, TOTAL_SAME, "%lld", total->unchanged);
	grid_cell(grid, TOTAL_STRAY, "%lld", total->stray);
	if (caller)
		grid_cell(grid, TOTAL_CALLER, "%s", caller->text);
	if (by & KEY_MODULE)
		add_module(grid, TOTAL_MODULE, total->key.module);
	grid_end_with_cause(grid, TOTAL_CALLER, total->key.stack, TOTAL_CAUSE, total->key.cause);
}

/* Prints the totals of *@total's watch, and moves past them. */
static int print_totals(const struct holds_page *page, const struct total **total)
{
	size_t rows = 0, limit = page->layout->limit ?: USUAL_TOTALS;
	const struct watch *watch = (*total)->key.watch;
	struct grid grid = GRID(total_columns, "  ");
	int err;

	escape_print(page->out, watch->name, "");
	fprintf(page->out, ", totals by %s:\n", (*total)->key.caller ? "caller" :
		(*total)->key.module ? "module" : "cause");
	for (; *total && (*total)->key.watch == watch; *total = map_next(*total))
		if (rows++ < limit)
			add_total(&grid, *total, page->layout->by);
	err = end_table(page->out, &grid, rows, limit);
	fputc('\n', page->out);
	return err;
}

static bool has_rows(const struct holders *holders, const struct watch *watch)
{
	const struct holder_row *row;

	map_for_each(row, &holders->rows)
		if (row->key.watch == watch)
			return true;
	return false;
}

/* Says what it means that a watch has no rows. */
static void print_absences(const struct holds_page *page, const struct holders *holders)
{
	const struct report *report = page->report;
	/* Totals by themselves say nothing about what is held now. */
	bool is_empty = !map_count(&holders->rows) && (report->holds.sources || !map_count(&report->holds.totals));
	size_t wanted = 0, said = 0;
	const struct watch *watch;

	map_for_each(watch, &report->holds.watches)
		wanted += filter_wants_event(&report->filter, watch->name);
	if (!wanted && is_empty)
		said = fprintf(page->out, "%s\n", absence_words(report, NULL).text);

	map_for_each(watch, &report->holds.watches) {
		if (!filter_wants_event(&report->filter, watch->name) ||
		    !(is_empty || watch->coverage.says_listed) || has_rows(holders, watch))
			continue;
		if (wanted > 1) {
			escape_print(page->out, watch->name, "");
			fputs(": ", page->out);
		}
		said = fprintf(page->out, "%s\n", absence_words(report, watch).text);
	}
	if (said)
		fputc('\n', page->out);
}

int page_holds(FILE *out, const struct report *report, const struct layout *layout)
{
	const struct holds_page page = { out, report, layout };
	const struct holder_row *row;
	const struct total *total;
	struct holders holders;
	int err = holders_build(&holders, report, layout->by, sorts_holds_by_count(layout));

	row = map_first(&holders.rows);
	total = map_first(&holders.totals);
	while (row && !err) {
		print_heading(out, row, report->holds.sources->next);
		err = print_section(&page, &row);
	}
	if (!err)
		print_absences(&page, &holders);
	while (total && !err)
		err = print_totals(&page, &total);

	holders_free(&holders);
	return err;
}
