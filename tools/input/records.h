/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The binary records of a trace.dat. */
#ifndef WHOCALLED_INPUT_RECORDS_H
#define WHOCALLED_INPUT_RECORDS_H

#include <event-parse.h>

#include "input/reader.h"
#include "util/array.h"

/* Reads every record of @cursors (see pages.h). @tep has the formats of the events. */
int records_read(struct reader *reader, struct tep_handle *tep, enum clock clock,
		 const struct array *cursors);

#endif /* WHOCALLED_INPUT_RECORDS_H */
