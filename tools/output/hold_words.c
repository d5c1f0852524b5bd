// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>

#include "output/hold_words.h"
#include "output/units.h"

/* Appends to @phrase, after @joint unless it is empty so far. */
static __printf(3, 4) void append(struct phrase *phrase, const char *joint, const char *format, ...)
{
	size_t len = strlen(phrase->text);
	va_list args;

	if (len)
		snprintf(phrase->text + len, sizeof(phrase->text) - len, "%s", joint);
	len = strlen(phrase->text);
	va_start(args, format);
	vsnprintf(phrase->text + len, sizeof(phrase->text) - len, format, args);
	va_end(args);
}

struct phrase task_words(const struct task *task, int pid, bool exited)
{
	struct phrase phrase = {};

	append(&phrase, "", "%s", task->comm);
	if (pid != NO_PID)
		append(&phrase, "", " (%d%s)", pid, exited ? ", exited" : "");
	else if (exited)
		append(&phrase, "", " (exited)");
	return phrase;
}

static void say_unexplained(struct phrase *phrase, const struct holds *holds, const struct hold *hold)
{
	const struct object_key *object = &hold->object->key;
	bool is_listed = watch_is_listed(holds, object->watch);

	if (hold->setting)
		append(phrase, "", "unexplained by any request: set by %s", hold->setting);
	else if (object->watch->combine != WC_COMBINE_LIMIT)
		append(phrase, "", "unexplained");
	else if (is_listed)
		append(phrase, "", "%s", hold->id ? "unexplained: a request whose owner is not known" :
						    "unexplained by any request");
	else
		append(phrase, "", "set before %s began", object->source->recorded ? "recording" : "watching");
}

static void say_age(struct phrase *phrase, const struct holder_row *row)
{
	enum wc_combine combine = row->key.watch->combine;
	const char *over = row->older ? "over " : "";
	struct label age = duration_label(row->age_ns);

	if (combine == WC_COMBINE_LONGEST)
		append(phrase, "", "ended %s ago", age.text);
	else if (combine == WC_COMBINE_SUM)
		append(phrase, "", "held for %s%s", over, age.text);
	else
		append(phrase, "", "set %s%s ago", over, age.text);
	if (combine == WC_COMBINE_LIMIT && row->winner)
		append(phrase, ", ", "winning for %s", duration_label(row->winning_ns).text);
}

struct phrase hold_words(const struct holds *holds, const struct holder_row *row)
{
	const struct hold *hold = row->key.hold;
	struct phrase phrase = {};

	if (hold->unexplained)
		say_unexplained(&phrase, holds, hold);
	else if (hold->object->unpaired)
		append(&phrase, "", "%lld get%s, %lld put%s", hold->gets, plural(hold->gets), hold->puts,
		       plural(hold->puts));
	else if (!hold->holder.owner && !row->key.source->timeless)
		say_age(&phrase, row);

	if (hold->idle_limit)
		append(&phrase, "; ", "no effect: %s", !strcmp(hold->idle_limit, "maximum") ?
		       "the maximum overrules it" : "the hardware's own limit is as strict");
	if (hold->netted && !strcmp(hold->netted, "none"))
		append(&phrase, "; ", "its gets and puts share no function, process or module");
	else if (hold->netted)
		append(&phrase, "; ", "puts matched to gets by %s", hold->netted);
	return phrase;
}

struct phrase example_words(const struct holder_row *row)
{
	struct phrase phrase = {};

	for (int i = 0; i < MIN(row->holds, NR_EXAMPLES); i++) {
		const struct hold *hold = row->examples[i];

		if (watch_is_blocked(row->key.watch) && hold->holder.task)
			append(&phrase, ", ", "%s",
			       task_words(hold->holder.task, hold->holder.pid, hold->exited).text);
		else
			append(&phrase, ", ", "%s", hold->object->key.name);
	}
	if (row->holds > NR_EXAMPLES)
		append(&phrase, ", ", "%lld more", row->holds - NR_EXAMPLES);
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

struct phrase absence_words(const struct report *report, const struct watch *watch)
{
	const struct coverage *coverage = watch ? &watch->coverage : &(struct coverage){};
	s64 hidden = watch ? holders_hidden(report, watch) : 0;
	bool was_held = was_ever_held(&report->holds, watch);
	struct phrase phrase = {};

	if (!watch && map_count(&report->holds.watches)) {
		append(&phrase, "", "No watch matches the filter.");
	} else if (hidden) {
		append(&phrase, "", "No hold matches the filter, which leaves out %lld.", hidden);
	} else if (watch && watch_is_listed(&report->holds, watch)) {
		append(&phrase, "", "%s", coverage->narrowed ? "The watched tasks hold nothing." :
							       "Nothing is held.");
	} else if (!report->holds.has_list && !coverage->is_recorded) {
		append(&phrase, "", "The input has no holders file.");
	} else {
		append(&phrase, "", "Nothing %swas acquired since %s began", was_held ? "that " : "",
		       coverage->is_recorded && !coverage->has_stats ? "recording" : "watching");
		if (coverage->age_ns)
			append(&phrase, ", ", "%s ago%s", duration_label(coverage->age_ns).text,
			       was_held ? "," : "");
		append(&phrase, "", "%s.", was_held ? " is still held" : "");
	}
	return phrase;
}
