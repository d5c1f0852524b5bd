// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/escape.h"
#include "output/holds_page.h"

void holds_page_source(const struct holds_page *page, const struct source *source)
{
	if (!page->report->holds.sources->next)
		return;
	escape_print(page->out, source->name, "");
	fputs(source->recorded ? " (events): " : ": ", page->out);
}

void holds_page_module(struct grid *grid, size_t column, const char *module)
{
	if (module)
		grid_cell(grid, column, "%s", *module ? module : "vmlinux");
}

void holds_page_holder(struct grid *grid, size_t column, const struct holder_row *row)
{
	const struct holder *holder = &row->key.holder;
	const char *mark = row->key.unloaded ? UNLOADED_MARK : "";

	if (holder->owner)
		grid_cell(grid, column, "owned by %s", holder->owner);
	else if (holder->caller)
		grid_cell(grid, column, "%s%s%s", holder->caller->text, mark,
			  row->unexplained && !row->key.hold ? " (unexplained)" : "");
	else if (!row->key.module)
		grid_cell(grid, column, "%s", skip_spaces(mark));
	if (row->key.module && !holder->caller && *mark)
		grid_cell(grid, column + 1, "%s%s", row->key.module, mark);
	else
		holds_page_module(grid, column + 1, row->key.module);
	if (holder->task)
		grid_cell(grid, column + 2, "%s", task_words(holder->task, holder->pid,
							     row->exited && !holder->process).text);
	if (holder->process)
		grid_cell(grid, column + 3, "%s%s", row->key.hold ? "in " : "",
			  task_words(holder->process, holder->tgid, row->exited).text);
}

int holds_page_table(FILE *out, struct grid *grid, size_t rows, size_t limit)
{
	int err = grid_print(grid, out);

	if (limit && rows > limit)
		fprintf(out, "  ... and %zu more\n", rows - limit);
	return err;
}
