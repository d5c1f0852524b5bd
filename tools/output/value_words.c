// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "output/escape.h"
#include "output/value_words.h"
#include "util/row.h"

void value_survey_add(struct value_survey *survey, const struct value_set *set)
{
	survey->set = survey->set ?: set;
	survey->differ |= set && !value_sets_agree(survey->set, set);
}

struct phrase value_title(const struct value_survey *survey, const char *stem, u32 index)
{
	const char *label = value_survey_labels(survey) ? survey->set->labels[index] : NULL;
	char *escaped = label ? escape_copy(label, "") : NULL;
	struct phrase title = {};

	if (escaped)
		phrase_add(&title, "", "%s(%s)", stem, escaped);
	else
		phrase_add(&title, "", "%s", nth_key(stem, index).text);
	free(escaped);
	return title;
}

struct phrase value_set_words(const struct value_set *set)
{
	struct phrase words = {};

	for (int i = 0; set && i < WC_MAX_VALUES && set->labels[i]; i++)
		phrase_add(&words, ", ", "%s", set->labels[i]);
	return words;
}

struct phrase text_words(const char *text, bool is_cut)
{
	const char *quote = !*text || *text == ' ' || text[strlen(text) - 1] == ' ' ? "\"" : "";
	struct phrase words = {};

	phrase_add(&words, "", "%s%.*s%s%s", quote, 2 * WC_MAX_TEXT, text, quote,
		   is_cut || strlen(text) > 2 * WC_MAX_TEXT ? TEXT_CUT_WORDS : "");
	return words;
}

struct phrase key_value_words(const struct cell_key *key)
{
	struct phrase words = {};

	if (key->text)
		return text_words(key->text, key->is_cut);
	if (key->has_value)
		phrase_add(&words, "", "%s", value_label(key->value, key->event ? key->event->key.unit : "").text);
	return words;
}

struct phrase bucket_words(u32 bucket)
{
	struct phrase words = {};

	phrase_add(&words, "", "%s", duration_label(time_bucket_least(bucket)).text);
	if (bucket)
		phrase_add(&words, " to ", "%s", duration_label(time_bucket_greatest(bucket)).text);
	return words;
}

struct label sum_label(const struct tally *tally, const char *unit)
{
	if ((tally->flags & (TALLY_SUM | TALLY_NAMED)) != TALLY_SUM)
		return (struct label){};
	return tally_has_sum(tally) ? value_label(tally->sum, unit) : (struct label){ "overflow" };
}

struct label mean_label(const struct tally *time)
{
	return time_has_total(time) ? duration_label(time->sum / time->count) : (struct label){};
}
