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

static int fill_table(struct page *page)
{
	size_t shown = 0, limit = page->layout->limit;
	const struct row *row;

	map_for_each(row, &page->view.rows) {
		if (limit && shown++ >= limit)
			page->left_out++;
		else
			add_row(page, row);
	}
	return 0;
}

int table_write(FILE *out, const struct report *report, const struct layout *layout)
{
	return page_write(out, report, layout, fill_table);
}
