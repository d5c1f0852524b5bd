/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys of a row of calls that give its values, their names and its durations. */
#ifndef WHOCALLED_OUTPUT_ROWSET_VALUES_H
#define WHOCALLED_OUTPUT_ROWSET_VALUES_H

#include "output/draft.h"

/* The text, the name or the bucket in @key. */
void put_value_key(struct draft *draft, const struct cell_key *key);

/* @set may be NULL. */
void put_labels(struct draft *draft, const struct value_set *set);

/* Each sum, and the total and the mean of the durations. @suffix ends each key. */
void put_sums(struct draft *draft, const struct row *row, enum side side, const char *suffix);

/* The last, least and greatest of each value and of the durations, and their histogram. */
void put_ranges(struct draft *draft, const struct row *row);

/* Calls @add with each of those keys that the report's rows may have, beyond a rowset's own. */
void value_columns(const struct report *report, void (*add)(void *data, const char *name), void *data);

#endif /* WHOCALLED_OUTPUT_ROWSET_VALUES_H */
