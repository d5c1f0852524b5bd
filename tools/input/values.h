/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The keys of rows and events that give several values, text, names and durations: see
 * docs/formats.md. Each function that returns an int returns -EBADMSG for keys that make no sense.
 */
#ifndef WHOCALLED_INPUT_VALUES_H
#define WHOCALLED_INPUT_VALUES_H

#include "input/reader.h"
#include "util/row.h"

/*
 * Reads the count and the values of a row of callers. If it has more than one plain number,
 * fills @details and points @record to it. @record must have its event.
 */
int values_read_row(struct reader *reader, struct fields *fields, struct record *record,
		    struct details *details);

/* The same for a call event, whose first value is in @slot already. @text may be empty. */
int values_read_event(struct reader *reader, struct span text, struct slot *slot);

/* Gives the event in @slot the values of the fields that --value names: a tally for each. */
int values_of_fields(struct reader *reader, const struct tally tallies[WC_MAX_VALUES],
		     struct slot *slot);

#endif /* WHOCALLED_INPUT_VALUES_H */
