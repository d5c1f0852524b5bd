// SPDX-License-Identifier: GPL-2.0-or-later
/* The values and the durations of the table and tree formats. */
#include "output/escape.h"
#include "output/histogram.h"
#include "output/page.h"
#include "output/units.h"

/* How many rows get a histogram of durations, unless --limit says otherwise. */
#define HISTOGRAMS_SHOWN 3

/* One long string must not push the numbers of every row off the screen. */
#define TEXT_WIDTH 60

static size_t column_of(u32 index, enum value_column column)
{
	return COLUMN_VALUES + index * NR_VALUE_COLUMNS + column;
}

static void set_title(struct page *page, size_t column, const char *stem, u32 index)
{
	page->titles[column] = value_title(&page->survey, stem, index);
	page->columns[column] = (struct grid_column){ page->titles[column].text, true };
}

/* A probe with no value= operand emits zeros, which are not worth four columns. */
static bool has_values(const struct row *row, enum side side)
{
	const struct tally *tally = &row->tally[side];

	return row_value_set(row, side) ||
	       (tally->flags && (*row->unit || tally->sum || tally->least || tally->greatest));
}

void page_survey_values(struct page *page)
{
	static const char *const alone[NR_VALUE_COLUMNS] = {
		"SUM BEFORE", "SUM", "GROWTH", "LAST", "LEAST", "GREATEST",
	};
	static const char *const labelled[NR_VALUE_COLUMNS] = {
		"SUM BEFORE", "SUM", "GROWTH", "LAST", "MIN", "MAX",
	};
	const struct row *row;
	bool has_text = false;

	page->has_values = page->layout->histogram;
	map_for_each(row, &page->view.rows) {
		has_text |= !!row->key.text;
		for (int side = 0; side < NR_SIDES; side++) {
			page->has_values |= has_values(row, side);
			value_survey_add(&page->survey, row_value_set(row, side));
		}
	}

	set_title(page, COLUMN_VALUE, "VALUE", 0);
	page->columns[COLUMN_VALUE].right = !has_text;
	page->grid.most[COLUMN_VALUE] = has_text ? TEXT_WIDTH : 0;
	for (u32 i = 0; i < WC_MAX_VALUES; i++)
		for (int column = 0; column < NR_VALUE_COLUMNS; column++)
			set_title(page, column_of(i, column),
				  (value_survey_labels(&page->survey) ? labelled : alone)[column], i);
}

void page_times(struct page *page, const struct tally *after, const struct tally *before)
{
	struct grid *grid = &page->grid;

	if (before)
		grid_cell(grid, COLUMN_TOTAL_BEFORE, "%s", sum_label(before, "ns").text);
	grid_cell(grid, COLUMN_TOTAL, "%s", sum_label(after, "ns").text);
	if (before)
		grid_cell(grid, COLUMN_MEAN_BEFORE, "%s", mean_label(before).text);
	grid_cell(grid, COLUMN_MEAN, "%s", mean_label(after).text);
	if (!page->report->is_diff && (after->flags & TALLY_RANGE)) {
		grid_cell(grid, COLUMN_MIN, "%s", duration_label(after->least).text);
		grid_cell(grid, COLUMN_MAX, "%s", duration_label(after->greatest).text);
	}
}

static void add_sum(struct page *page, const struct row *row, enum side side, u32 index)
{
	const struct value_set *set = row_value_set(row, side);
	struct tally tally = row_value(row, side, index).tally;

	/* With --by value on errnos, only the row for 0 has a sum, so leave that out too. */
	if (!tally.flags || value_is_duration(set, index) || (set && !index && row->key.has_value && !tally.sum))
		return;
	grid_cell(&page->grid, column_of(index, side == SIDE_AFTER ? VALUE_SUM : VALUE_SUM_BEFORE),
		  "%s", sum_label(&tally, row->unit ?: "").text);
}

static void add_value(struct page *page, const struct row *row, u32 index)
{
	struct value value = row_value(row, SIDE_AFTER, index);
	const char *unit = row->unit ?: "";
	struct grid *grid = &page->grid;

	add_sum(page, row, SIDE_BEFORE, index);
	add_sum(page, row, SIDE_AFTER, index);
	if (page->report->counts_holds && row_has_sum(row))
		grid_cell(grid, column_of(index, VALUE_SUM_CHANGE), "%s%s",
			  row_sum_change(row) > 0 ? "+" : "", value_label(row_sum_change(row), unit).text);
	if (page->report->is_diff || (!index && row->key.has_value) ||
	    value_is_duration(row_value_set(row, SIDE_AFTER), index))
		return;

	page->has_named_range |= !index && (value.tally.flags & TALLY_NAMED) &&
				 value.tally.least != value.tally.greatest;
	if (value.tally.flags & TALLY_LAST)
		grid_cell(grid, column_of(index, VALUE_LAST), "%s", value_label(value.tally.last, unit).text);
	if (value.tally.flags & TALLY_RANGE) {
		grid_cell(grid, column_of(index, VALUE_LEAST), "%s",
			  value.least_name ?: value_label(value.tally.least, unit).text);
		grid_cell(grid, column_of(index, VALUE_GREATEST), "%s",
			  value.greatest_name ?: value_label(value.tally.greatest, unit).text);
	}
}

void page_values(struct page *page, const struct row *row)
{
	const struct value_set *set = row_value_set(row, SIDE_AFTER) ?: row_value_set(row, SIDE_BEFORE);

	if (page->survey.differ)
		grid_cell(&page->grid, COLUMN_LABELS, "%s", value_set_words(set).text);
	for (u32 i = 0; i < (set ? WC_MAX_VALUES : 1); i++)
		add_value(page, row, i);
}

/* Describes a row by its keys. A stack is too long to quote, so the row's number stands for it. */
static struct phrase row_words(const struct page *page, const struct row *row, size_t number)
{
	const struct cell_key *key = &row->key;
	struct phrase words = {};

	if (key->event && (!page->only || !key->caller))
		phrase_add(&words, "", "%s", event_target(key->event));
	if (key->caller || row->module)
		phrase_add(&words, " ", "%sfrom %s", *words.text ? "" : "calls ",
			   key->caller ? key->caller->text : *row->module ? row->module : "vmlinux");
	if (!*words.text)
		phrase_add(&words, "", "calls");
	if (key->task)
		phrase_add(&words, " ", "in %s", task_words(key->task, key->pid, false).text);
	if (key->cpu != NO_CPU)
		phrase_add(&words, " ", "on CPU %d", key->cpu);
	if (key->text || key->has_value)
		phrase_add(&words, " ", "with %s", key_value_words(key).text);
	if (key->cause)
		phrase_add(&words, ", ", "cause: %s", cause_words(key->cause).text);
	if (key->stack)
		phrase_add(&words, " ", "(row %zu)", number);
	return words;
}

int page_durations(FILE *out, const struct page *page)
{
	size_t number = 0, room = page->layout->limit ?: HISTOGRAMS_SHOWN;
	const struct row *row;
	int err = 0;

	for (row = map_first(&page->view.rows); row && !err && number++ < room; row = map_next(row)) {
		const struct timed_sums *sums = row->sums[SIDE_AFTER];
		s64 count = sums ? histogram_count(sums->histogram) : 0;

		if (count < 2 || row->key.has_bucket)
			continue;
		fputs("\nDurations of ", out);
		escape_print(out, row_words(page, row, number).text, "");
		if (count != row->tally[SIDE_AFTER].count)
			fprintf(out, ", known for %lld of %lld", count, row->tally[SIDE_AFTER].count);
		fputs(":\n", out);
		err = histogram_print_durations(out, sums->histogram);
	}
	return err;
}
