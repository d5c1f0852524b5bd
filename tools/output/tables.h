/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rows that a layout shows of a report: its calls, its live holds and its totals. */
#ifndef WHOCALLED_OUTPUT_TABLES_H
#define WHOCALLED_OUTPUT_TABLES_H

#include "model/holders.h"
#include "output/format.h"

struct tables {
	const struct report *report;
	const struct layout *layout;
	struct view view;		/* empty unless shows_counts() */
	struct holders holders;		/* empty unless shows_holds() */
};

/* @tables must be freed, even if this fails. */
int tables_build(struct tables *tables, const struct report *report, const struct layout *layout);
void tables_free(struct tables *tables);

/* As json_write(), for a caller that needs the tables afterwards. */
int json_write_tables(FILE *out, const struct tables *tables);

#endif /* WHOCALLED_OUTPUT_TABLES_H */
