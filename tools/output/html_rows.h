/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Which row of the page's tables a sample or a hold is part of. The rows are numbered as
 * json_write_tables() prints them.
 */
#ifndef WHOCALLED_OUTPUT_HTML_ROWS_H
#define WHOCALLED_OUTPUT_HTML_ROWS_H

#include "model/samples.h"
#include "output/tables.h"

struct html_rows {
	struct tables tables;
	struct map numbers;
};

/* @rows must be freed, even if this fails. */
int html_rows_build(struct html_rows *rows, const struct report *report, const struct layout *layout);
void html_rows_free(struct html_rows *rows);

/* Sets *@number to that of the row, from 0; or to -1 if the tables leave @sample out. */
int html_rows_find(struct html_rows *rows, const struct sample *sample, long *number);

/* Prints the member "ages" of a JSON object: for the rows of memory, a histogram of their holds' ages. */
int html_rows_print_ages(FILE *out, struct html_rows *rows);

#endif /* WHOCALLED_OUTPUT_HTML_ROWS_H */
