// SPDX-License-Identifier: GPL-2.0-or-later
/* The text tables of holders. */
#include "model/chains.h"
#include "output/escape.h"
#include "output/hold_words.h"
#include "output/holds_page.h"
#include "output/remarks.h"
#include "output/units.h"

enum { HOLD_VALUE, HOLD_CALLER, HOLD_MODULE, HOLD_TASK, HOLD_PROCESS, HOLD_NOTE };

static const struct grid_column hold_columns[] = { {}, {}, {}, {}, {}, {} };

enum {
	GROUP_SIZE, GROUP_VALUE, GROUP_OBJECTS, GROUP_HOLDS, GROUP_OLDEST, GROUP_YOUNGEST, GROUP_KIND,
	GROUP_OBJECT, GROUP_CALLER, GROUP_MODULE, GROUP_TASK, GROUP_PROCESS, GROUP_TASKS, GROUP_NETTED,
	GROUP_KEYS, GROUP_CAUSE,
};

static const struct grid_column group_columns[] = {
	{ "SIZE", true }, { "VALUE", true }, { "OBJECTS", true }, { "HOLDS", true }, { "OLDEST", true },
	{ "YOUNGEST", true }, { "KIND", false }, { "OBJECT", false }, { "CALLER", false },
	{ "MODULE", false }, { "TASK", false }, { "PROCESS", false }, { "TASKS", false },
	{ "MATCHED BY", false }, { "KEYS", false }, { "CAUSE", false },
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

/* Prints the heading of @row's section, with the totals of all the section's rows. */
static void print_groups_heading(FILE *out, const struct holder_row *row)
{
	const struct watch *watch = row->key.watch;
	const struct holder_row *first = row;
	s64 size = 0, count = 0;

	for (; row && holder_rows_together(first, row); row = map_next(row)) {
		size = add_clamped(size, row->key.is_rest ? 0 : row->value);
		if (!row->key.idle && !(row->unexplained && watch_is_memory(watch)))
			count = add_clamped(count, row->holds);
	}
	escape_print(out, watch->name, "");
	if (watch_is_memory(watch))
		fprintf(out, ": %s in %lld object%s\n", value_label(size, watch->unit).text, count,
			plural(count));
	else
		fprintf(out, ": %lld %s%s\n", count,
			watch_is_blocked(watch) ? "task" : watch_is_locks(watch) ? "waiter" : "hold", plural(count));
}

static void print_heading(const struct holds_page *page, const struct holder_row *row)
{
	const struct object *object = row->key.object;
	FILE *out = page->out;

	holds_page_source(page, row->key.source);
	if (!row->key.hold) {
		print_groups_heading(out, row);
		return;
	}
	print_object(out, object);
	fprintf(out, ": %s%s\n", effective_label(object->effective, row->key.watch->unit).text,
		object->unpaired ? " (unpaired: puts cannot be matched to gets, so these are balances by caller)" : "");
}

static void add_hold(const struct holds_page *page, struct grid *grid, const struct holder_row *row)
{
	bool marked = row->winner && row->key.watch->combine != WC_COMBINE_SUM;
	struct phrase note = hold_words(&page->report->holds, row);

	grid_cell(grid, HOLD_VALUE, "%c %s", marked ? '>' : ' ',
		  value_label(row->value, row->key.watch->unit).text);
	holds_page_holder(grid, HOLD_CALLER, row);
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

	if (!is_blocked && !watch_is_locks(watch))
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
		grid_cell(grid, watch->has_kinds ? GROUP_KIND : GROUP_OBJECT, "%s", object_label(row->key.object).text);
	holds_page_holder(grid, GROUP_CALLER, row);
	if (row->netted)
		grid_cell(grid, GROUP_NETTED, "%s", row->netted);
	if (watch_is_grouped(watch) && !is_memory && !(page->layout->by & LIVE_KEYS))
		grid_cell(grid, is_blocked ? GROUP_TASKS : GROUP_KEYS, "%s", example_words(row).text);
	grid_end_with_cause(grid, GROUP_CALLER, holder->stack, GROUP_CAUSE, holder->cause);
}

/* Prints the section that begins at *@row, and advances *@row to the next section. */
static int print_section(const struct holds_page *page, const struct holder_row **row)
{
	const struct filter *filter = &page->report->filter;
	bool folds = !(page->layout->by & LIVE_KEYS) && !filter->callers && !filter->tasks;
	const struct holder_row *first = *row;
	struct grid grid = first->key.hold ? GRID(hold_columns, "  ") : GRID(group_columns, "  ");
	size_t rows = 0, limit = page->layout->limit;
	s64 idle = 0;
	int err;

	print_heading(page, first);
	for (; *row && holder_rows_together(first, *row); *row = map_next(*row)) {
		if (folds && (*row)->key.idle)
			idle += (*row)->holds;
		else if (rows++ < limit || !limit)
			(first->key.hold ? add_hold : add_group)(page, &grid, *row);
	}
	err = holds_page_table(page->out, &grid, rows, limit);
	if (idle)
		fprintf(page->out, "  and %lld idle kernel thread%s, which --by +task lists\n", idle,
			plural(idle));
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

/* For each watch that has no rows, says whether that means that nothing is held. */
static void print_absences(const struct holds_page *page, const struct holders *holders)
{
	const struct report *report = page->report;
	/* Totals by themselves say nothing about what is held now. */
	bool is_empty = !map_count(&holders->rows) && (report->holds.sources || !map_count(&report->holds.totals));
	size_t wanted = 0, said = 0;
	const struct watch *watch;

	map_for_each(watch, &report->holds.watches)
		wanted += filter_wants_event(&report->filter, watch->name);
	/* -e may have chosen a probe, whose calls are shown above. */
	if (!wanted && is_empty && !shows_counts(report, page->layout))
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

/* Drops the row of memory's unexplained growth if a remark will give that figure instead. */
static void drop_rests(struct holders *holders, const struct report *report)
{
	for (struct holder_row *next, *row = map_first(&holders->rows); row; row = next) {
		next = map_next(row);
		if (row->key.is_rest && report_change(report, row->key.watch).is_known)
			map_remove(&holders->rows, row);
	}
}

int page_holds(FILE *out, const struct report *report, const struct layout *layout)
{
	struct holds_page page = { out, report, layout, {} };
	const struct holder_row *row;
	const struct total *total;
	struct holders holders;
	int err = holders_build(&holders, report, layout->by, sorts_holds_by_count(layout)) ?:
		  chains_build(&page.links, &report->holds);

	drop_rests(&holders, report);
	row = map_first(&holders.rows);
	total = map_first(&holders.totals);
	if (!err)
		holds_page_cycles(&page);
	while (row && !err)
		err = row->key.hold && watch_is_locks(row->key.watch) ? holds_page_locks(&page, &row) :
									print_section(&page, &row);
	if (!err)
		print_absences(&page, &holders);
	err = err ?: remarks_print(out, report);
	while (total && !err)
		err = holds_page_totals(&page, &total);

	map_free(&page.links);
	holders_free(&holders);
	return err;
}
