// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/tables.h"

int tables_build(struct tables *tables, const struct report *report, const struct layout *layout)
{
	int err = 0;

	*tables = (struct tables){ .report = report, .layout = layout };
	if (shows_counts(report, layout))
		err = view_build(&tables->view, report, layout->by, layout->order);
	if (!err && shows_holds(report, layout))
		err = holders_build(&tables->holders, report, layout->by, sorts_holds_by_count(layout));
	return err;
}

void tables_free(struct tables *tables)
{
	view_free(&tables->view);
	holders_free(&tables->holders);
}
