/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The records of a trace.dat. libtracecmd allocates each record that it hands
 * out, which costs more than all the rest of a report. So it is asked only for
 * the first record of each page, and the others are walked in place.
 */
#ifndef WHOCALLED_INPUT_PAGES_H
#define WHOCALLED_INPUT_PAGES_H

#include <trace-cmd.h>

#include "util/types.h"

/* @record is NULL for a page that is damaged. A result other than 0 ends the walk. */
typedef int (*pages_visit_fn)(void *data, struct tep_record *record);

/*
 * Visits every record of @count buffers: in order of time if @in_order, and
 * otherwise one CPU after another, which is faster.
 */
int pages_walk(struct tracecmd_input **buffers, int count, bool in_order, pages_visit_fn visit,
	       void *data);

#endif /* WHOCALLED_INPUT_PAGES_H */
