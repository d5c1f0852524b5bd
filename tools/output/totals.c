// SPDX-License-Identifier: GPL-2.0-or-later
/* The text tables of the totals of holds. */
#include "output/escape.h"
#include "output/holds_page.h"
#include "output/lock_words.h"
#include "output/units.h"

/* Totals to show by default: few, so that they do not scroll the current holders off the screen. */
#define USUAL_TOTALS 10

enum {
	TOTAL_HOLDS, TOTAL_HELD, TOTAL_WINNING, TOTAL_LONGEST, TOTAL_SAME, TOTAL_STRAY, TOTAL_CALLER,
	TOTAL_MODULE, TOTAL_CAUSE, TOTAL_BLOCKER, NR_TOTAL_COLUMNS
};

static const struct grid_column total_columns[NR_TOTAL_COLUMNS] = {
	{ "HOLDS", true }, { "HELD", true }, { "WINNING", true }, { "LONGEST", true },
	{ "UNCHANGED", true }, { "STRAY", true }, { "CALLER", false }, { "MODULE", false },
	{ "CAUSE", false }, { "HOLDER", false },
};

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
	if (!watch_is_locks(total->key.watch)) {
		grid_cell(grid, TOTAL_SAME, "%lld", total->unchanged);
		grid_cell(grid, TOTAL_STRAY, "%lld", total->stray);
	}
	if (caller)
		grid_cell(grid, TOTAL_CALLER, "%s", caller->text);
	if (by & KEY_MODULE)
		holds_page_module(grid, TOTAL_MODULE, total->key.module);
	if (total->key.blocker)
		grid_cell(grid, TOTAL_BLOCKER, "%s", blocker_words(total->key.blocker).text);
	grid_end_with_cause(grid, TOTAL_CALLER, total->key.stack, TOTAL_CAUSE, total->key.cause);
}

/* Prints the totals of *@total's watch, and moves past them. */
static int print_table(const struct holds_page *page, const struct total **total, const char *title)
{
	size_t rows = 0, limit = page->layout->limit ?: USUAL_TOTALS;
	const struct watch *watch = (*total)->key.watch;
	struct grid_column columns[NR_TOTAL_COLUMNS];
	struct grid grid = GRID(columns, "  ");
	int err;

	memcpy(columns, total_columns, sizeof(columns));
	if (watch_is_locks(watch)) {
		columns[TOTAL_HOLDS].title = "WAITS";
		columns[TOTAL_HELD].title = "WAITED";
	}
	escape_print(page->out, watch->name, "");
	fprintf(page->out, ", %s:\n", title);
	for (; *total && (*total)->key.watch == watch; *total = map_next(*total))
		if (rows++ < limit)
			add_total(&grid, *total, page->layout->by);
	err = holds_page_table(page->out, &grid, rows, limit);
	fputc('\n', page->out);
	return err;
}

static int print_sums(const struct holds_page *page, struct map *sums, const char *title)
{
	const struct total *first;

	holders_sort_totals(sums, sorts_holds_by_count(page->layout));
	first = map_first(sums);
	return print_table(page, &first, title);
}

/* Each total is for one pair of waiter and holder. Prints their sums by holder, then by waiter. */
static int print_waiting(const struct holds_page *page, const struct total **total)
{
	struct watch *watch = (*total)->key.watch;
	struct map by_holder = {}, by_waiter = {};
	int err = 0;

	for (; *total && (*total)->key.watch == watch; *total = map_next(*total)) {
		struct total of_holder = **total, of_waiter = **total;

		of_holder.key = (struct total_key){ .watch = watch, .blocker = (*total)->key.blocker };
		of_waiter.key.blocker = NULL;
		err = err ?: totals_add(&by_holder, &of_holder) ?: totals_add(&by_waiter, &of_waiter);
	}
	err = err ?: print_sums(page, &by_holder, "waiting time by holder") ?:
	      print_sums(page, &by_waiter, "waiting time by waiter");
	map_free(&by_holder);
	map_free(&by_waiter);
	return err;
}

int holds_page_totals(const struct holds_page *page, const struct total **total)
{
	const struct total_key *key = &(*total)->key;

	if (watch_is_locks(key->watch))
		return print_waiting(page, total);
	return print_table(page, total, key->caller ? "totals by caller" :
			   key->module ? "totals by module" : "totals by cause");
}
