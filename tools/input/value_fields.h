/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The fields that --value names, in events that are not the module's. */
#ifndef WHOCALLED_INPUT_VALUE_FIELDS_H
#define WHOCALLED_INPUT_VALUE_FIELDS_H

#include "input/reader.h"

/*
 * Gives the event in @slot the numbers that those fields have in @text, which ends with a NUL.
 * If @are_sums, each is the sum over all the event's calls. Returns -ENODATA if one was cut.
 */
int value_fields_read(struct reader *reader, struct slot *slot, struct span text, bool are_sums);

#endif /* WHOCALLED_INPUT_VALUE_FIELDS_H */
