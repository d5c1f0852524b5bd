// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>

#include "input/callers.h"
#include "input/hold_events.h"
#include "input/notes.h"
#include "input/payload.h"
#include "input/value_fields.h"
#include "util/scan.h"

/*
 * The report splits the module's call and frequency events by probe or by limit. Each distinct
 * text before " value=" is a variant, with a struct event of its own.
 */
struct variant {
	struct event *event;
	char text[];
};

static const struct span none;

struct event *payload_freq_event(struct reader *reader, s64 cid, s64 type)
{
	char object[64];

	if (type == WC_FREQ_MIN || type == WC_FREQ_MAX)
		snprintf(object, sizeof(object), "cid%lld/%s", cid, type == WC_FREQ_MIN ? "min" : "max");
	else
		snprintf(object, sizeof(object), "cid%lld/type%lld", cid, type);
	return report_event(reader->report, span_of("freq_qos_user_setting"), none, span_of(object),
			    span_of(UNIT_KHZ));
}

static int name_variant(struct reader *reader, struct variant *variant, enum kind_type type)
{
	const char *p = variant->text;
	s64 cid, limit;

	if (type == KIND_CALL && take(&p, "probe="))
		variant->event = report_event(reader->report, span_of(p), none, none, none);
	else if (take(&p, "cid=") && take_integer(&p, &cid) && take(&p, " type=") &&
		 take_integer(&p, &limit))
		variant->event = payload_freq_event(reader, cid, limit);
	else
		return 0;
	return variant->event ? 0 : -ENOMEM;
}

/* Whether an event's text has a key that belongs between its value and its caller. */
static inline bool has_notes(struct span text)
{
	/* "text=" is also how "context=" ends. */
	return span_starts(text, "context=") || span_starts(text, "cause=") || span_has(text, "values=") ||
	       span_has(text, "duration_ns=") || span_has(text, "text=") || span_has(text, "cause=");
}

/* Reads the keys between an event's value and its caller, and moves @text past them. */
static __noinline int read_notes(struct reader *reader, struct slot *slot, enum kind_type type,
				 char **text)
{
	struct span notes = { *text, 0 };

	if (!starts_with(notes.at, "call")) {
		char *stop = strstr(*text, " caller=");

		if (!stop)
			return has_notes(span_of(notes.at)) ? -EBADMSG : 0;
		if (has_notes(span_between(notes.at, stop))) {
			notes.len = stop - notes.at;
			*text = stop + 1;
		}
	}
	return type == KIND_CALL ? notes_read_call(reader, notes, slot) : notes_read(reader, notes, slot);
}

/* Leaves @text alone if the event has one of the module's names but not its fields. */
static int read_own_event(struct reader *reader, struct slot *slot, enum kind_type type, char **text,
			  const char *end)
{
	struct record *record = &slot->record;
	const char *p = scan_find(*text, end, " value=");
	struct variant *variant;
	s64 value;

	if (!p)
		return 0;
	variant = map_intern(&reader->variants, struct variant, text, *text, p - *text);
	if (!variant || (!variant->event && name_variant(reader, variant, type)))
		return -ENOMEM;

	p += strlen(" value=");
	if (!variant->event || !take_integer(&p, &value))
		return 0;
	record->event = variant->event;
	if (*variant->event->key.unit)
		tally_set_freq(&record->tally, value);
	else
		tally_set_value(&record->tally, value);
	*text = (char *)skip_spaces(p);
	slot_doubt_nmi(slot);
	if (starts_with(*text, "caller=") && !reader->has_legend)
		return 0;
	return read_notes(reader, slot, type, text);
}

__noinline int payload_read(struct reader *reader, struct slot *slot, const struct kind *kind,
			    char *text, char *end)
{
	struct record *record = &slot->record;
	int err = 0;

	if (kind->type == KIND_HOLD && starts_with(text, "watch="))
		return hold_events_read(reader, slot, text, end);
	if (kind->type == KIND_MOMENT && starts_with(text, "at="))
		return hold_events_read_moment(reader, &record->origin, text, end);
	if (kind->type == KIND_FUNCTION) {
		/* An entry of function_graph has an arrow or a duration's column before its function. */
		text = strrchr(text, '|') ?: text;
		return callers_read_function(reader, slot, text + strspn(text, "|-> "), end);
	}

	record->event = kind->event;
	if (kind->type == KIND_FREQ || kind->type == KIND_CALL)
		err = read_own_event(reader, slot, kind->type, &text, end);
	if (!err && *reader->options->value_fields && !record->tally.flags && !record->details)
		err = value_fields_read(reader, slot, span_between(text, end), false);
	err = err ?: callers_read(reader, slot, kind, text, end);
	if (!err && kind->type == KIND_NAMES_TASK)
		return sleepers_read_name(reader, text, end);
	if (!err && kind->type == KIND_SLEEPER)
		return sleepers_read(reader, slot, text);
	return err;
}
