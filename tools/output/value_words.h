/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Values, their titles and durations as people read them, in tables and in "top". */
#ifndef WHOCALLED_OUTPUT_VALUE_WORDS_H
#define WHOCALLED_OUTPUT_VALUE_WORDS_H

#include "model/profile.h"
#include "output/phrase.h"
#include "output/units.h"

/* Finds out whether all rows have the same --value operands. Zero-initialise it. */
struct value_survey {
	const struct value_set *set;	/* of the first row that has one */
	bool differ;
};

void value_survey_add(struct value_survey *survey, const struct value_set *set);

/* Whether titles name their values: they do if there are several, the same in all rows. */
static inline bool value_survey_labels(const struct value_survey *survey)
{
	return survey->set && survey->set->labels[1] && !survey->differ;
}

/* The escaped title of a column of value @index: "SUM", "SUM2" or "SUM(bytes)". */
struct phrase value_title(const struct value_survey *survey, const char *stem, u32 index);

/* "bytes, flags" */
struct phrase value_set_words(const struct value_set *set);

/* A string, quoted if it is empty or has a space at either end, and marked if it was cut. */
struct phrase text_words(const char *text, bool is_cut);

/* The value in @key: its text, its name or its number. Empty if it has none. */
struct phrase key_value_words(const struct cell_key *key);

/* "1.0 us to 2.0 us" */
struct phrase bucket_words(u32 bucket);

/* Each is empty if @tally does not have it. A sum that does not fit is "overflow". */
struct label sum_label(const struct tally *tally, const char *unit);
struct label mean_label(const struct tally *time);

#endif /* WHOCALLED_OUTPUT_VALUE_WORDS_H */
