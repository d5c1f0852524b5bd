// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/hold_words.h"
#include "output/units.h"

static void say_unexplained(struct phrase *phrase, const struct holds *holds, const struct hold *hold)
{
	const struct object_key *object = &hold->object->key;
	bool is_listed = watch_is_listed(holds, object->watch);

	if (hold->setting)
		phrase_add(phrase, "", "unexplained by any request: set by %s", hold->setting);
	else if (object->watch->combine != WC_COMBINE_LIMIT)
		phrase_add(phrase, "", "unexplained");
	else if (is_listed)
		phrase_add(phrase, "", "%s", hold->id ? "unexplained: a request whose owner is not known" :
							"unexplained by any request");
	else
		phrase_add(phrase, "", "set before %s began", object->source->recorded ? "recording" : "watching");
}

static void say_age(struct phrase *phrase, const struct holder_row *row)
{
	enum wc_combine combine = row->key.watch->combine;
	const char *over = row->older ? "over " : "";
	struct label age = duration_label(row->age_ns);

	if (combine == WC_COMBINE_LONGEST)
		phrase_add(phrase, "", "ended %s ago", age.text);
	else if (combine == WC_COMBINE_SUM)
		phrase_add(phrase, "", "held for %s%s", over, age.text);
	else
		phrase_add(phrase, "", "set %s%s ago", over, age.text);
	if (combine == WC_COMBINE_LIMIT && row->winner)
		phrase_add(phrase, ", ", "winning for %s", duration_label(row->winning_ns).text);
}

struct phrase hold_words(const struct holds *holds, const struct holder_row *row)
{
	const struct hold *hold = row->key.hold;
	struct phrase phrase = {};

	if (hold->unexplained)
		say_unexplained(&phrase, holds, hold);
	else if (hold->object->unpaired)
		phrase_add(&phrase, "", "%lld get%s, %lld put%s", hold->gets, plural(hold->gets), hold->puts,
			   plural(hold->puts));
	else if (!hold->holder.owner && !row->key.source->timeless)
		say_age(&phrase, row);

	if (hold->idle_limit)
		phrase_add(&phrase, "; ", "no effect: %s", !strcmp(hold->idle_limit, "maximum") ?
			   "the maximum overrules it" : "the hardware's own limit is as strict");
	if (hold->netted && !strcmp(hold->netted, "none"))
		phrase_add(&phrase, "; ", "its gets and puts share no function, process or module");
	else if (hold->netted)
		phrase_add(&phrase, "; ", "puts matched to gets by %s", hold->netted);
	return phrase;
}

struct phrase example_words(const struct holder_row *row)
{
	struct phrase phrase = {};

	for (int i = 0; i < MIN(row->holds, NR_EXAMPLES); i++) {
		const struct hold *hold = row->examples[i];

		if (watch_is_blocked(row->key.watch) && hold->holder.task)
			phrase_add(&phrase, ", ", "%s",
				   task_words(hold->holder.task, hold->holder.pid, hold->exited).text);
		else
			phrase_add(&phrase, ", ", "%s", hold->object->key.name);
	}
	if (row->holds > NR_EXAMPLES)
		phrase_add(&phrase, ", ", "%lld more", row->holds - NR_EXAMPLES);
	return phrase;
}

static bool was_ever_held(const struct holds *holds, const struct watch *watch)
{
	const struct total *total;

	map_for_each(total, &holds->totals)
		if (total->key.watch == watch && total->holds)
			return true;
	return false;
}

static const char *no_waiter_words(const struct holds *holds, const struct watch *watch)
{
	if (watch->lost[SIDE_AFTER])
		return "No wait that was seen is still going on, but some may have been lost.";
	if (!watch_is_listed(holds, watch))
		return "No wait that was seen is still going on, but the input may lack earlier ones.";
	return watch->coverage.narrowed ? "None of the watched tasks waits for a lock." : "Nobody waits for a lock.";
}

struct phrase absence_words(const struct report *report, const struct watch *watch)
{
	const struct coverage *coverage = watch ? &watch->coverage : &(struct coverage){};
	s64 hidden = watch ? holders_hidden(report, watch) : 0;
	bool was_held = was_ever_held(&report->holds, watch);
	struct phrase phrase = {};

	if (!watch && map_count(&report->holds.watches)) {
		phrase_add(&phrase, "", "No watch matches the filter.");
	} else if (hidden) {
		phrase_add(&phrase, "", "No hold matches the filter, which leaves out %lld.", hidden);
	} else if (!report->holds.has_list && !coverage->is_recorded) {
		phrase_add(&phrase, "", "The input has no holders file.");
	} else if (watch && watch_is_locks(watch)) {
		phrase_add(&phrase, "", "%s", no_waiter_words(&report->holds, watch));
	} else if (watch && watch_is_listed(&report->holds, watch)) {
		phrase_add(&phrase, "", "%s", coverage->narrowed ? "The watched tasks hold nothing." :
								   "Nothing is held.");
	} else {
		phrase_add(&phrase, "", "Nothing %swas acquired since %s began", was_held ? "that " : "",
			   coverage->is_recorded && !coverage->has_stats ? "recording" : "watching");
		if (coverage->age_ns)
			phrase_add(&phrase, ", ", "%s ago%s", duration_label(coverage->age_ns).text,
				   was_held ? "," : "");
		phrase_add(&phrase, "", "%s.", was_held ? " is still held" : "");
	}
	return phrase;
}
