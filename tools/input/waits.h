/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys of the locks watch: see docs/formats.md. Each function returns as those of snapshot.h do. */
#ifndef WHOCALLED_INPUT_WAITS_H
#define WHOCALLED_INPUT_WAITS_H

#include "input/reader.h"
#include "util/row.h"

/* Reads who has the lock. A row that does not say has the holder "?". */
int waits_read_blocker(struct reader *reader, struct fields *fields, const struct blocker **blocker);

/* Reads a row of holders, or an event if @is_event. Leaves *@wait alone if it has no lock=. */
int waits_read(struct reader *reader, struct fields *fields, bool is_event, const struct wait **wait);

#endif /* WHOCALLED_INPUT_WAITS_H */
