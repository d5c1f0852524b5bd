// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/page.h"

static void add_row(struct page *page, const struct row *row)
{
	const struct cell_key *key = &row->key;
	struct grid *grid = &page->grid;

	page_counts(page, row->tally[SIDE_AFTER].count, row->tally[SIDE_BEFORE].count);
	page_rates(page, row);
	if (key->event && !page->only)
		page_event(page, COLUMN_EVENT, key->event);
	if (key->caller)
		grid_cell(grid, COLUMN_CALLER, "%s", key->caller->text);
	else if (row->module)
		grid_cell(grid, COLUMN_MODULE, "%s", *row->module ? row->module : "vmlinux");
	page_keys(page, key);
	page_details(page, row);
	grid_end_with_cause(grid, COLUMN_CALLER, key->stack, COLUMN_CAUSE, key->cause);
}

static int add_rows(void *data)
{
	struct page *page = data;
	size_t shown = 0, limit = page->layout->limit ?: SIZE_MAX;

	for (const struct row *row = map_first(&page->view.rows); row && shown < limit; row = map_next(row)) {
		add_row(page, row);
		shown++;
	}
	page->left_out = map_count(&page->view.rows) - shown;
	return 0;
}

static int fill_table(struct page *page)
{
	return grid_stream(&page->grid, page->out, add_rows, page);
}

int table_write(FILE *out, const struct report *report, const struct layout *layout)
{
	return page_write(out, report, layout, fill_table);
}
