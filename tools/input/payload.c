// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>

#include "input/callers.h"
#include "input/hold_events.h"
#include "input/notes.h"
#include "input/payload.h"
#include "input/symbol.h"
#include "input/values.h"

/*
 * The report splits the module's call and frequency events by probe or by limit. Each distinct
 * text before " value=" is a variant, with a struct event of its own.
 */
struct variant {
	struct event *event;
	char text[];
};

static const struct span none;

static __always_inline int read_value(struct reader *reader, const char *name, struct tally *tally,
				      const char *text)
{
	size_t len = strlen(name);

	for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
		const char *p = at + len;
		s64 value;

		if (!starts_word(text, at) || (*p != '=' && *p != ' ' && *p != ':'))
			continue;
		p = skip_spaces(p + 1);
		/* Hex with no prefix, as in a pointer, is not to be taken for decimal. */
		if ((p[0] == '0' && is_digit(p[1])) || !take_integer(&p, &value) || is_name_char(*p))
			continue;
		if (p == reader->cut_at)
			return -ENODATA;
		tally_set_value(tally, value);
		break;
	}
	return 0;
}

int payload_read_value(struct reader *reader, const char *name, struct tally *tally, const char *text)
{
	return read_value(reader, name, tally, text);
}

static __noinline int read_values(struct reader *reader, struct slot *slot, const char *text)
{
	const char *const *names = reader->options->value_fields;
	struct tally tallies[WC_MAX_VALUES];
	int err = 0;

	for (int i = 0; i < WC_MAX_VALUES && names[i] && !err; i++) {
		tallies[i] = (struct tally){ .count = 1 };
		err = payload_read_value(reader, names[i], &tallies[i], text);
	}
	return err ?: values_of_fields(reader, tallies, slot);
}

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
static int read_own_event(struct reader *reader, struct slot *slot, enum kind_type type, char **text)
{
	struct record *record = &slot->record;
	const char *p = strstr(*text, " value=");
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

int payload_read(struct reader *reader, struct slot *slot, const struct kind *kind,
		 char *text, char *end)
{
	const char *const *fields = reader->options->value_fields;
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
		err = read_own_event(reader, slot, kind->type, &text);
	if (!err && !record->tally.flags && *fields && !record->details) {
		err = fields[1] ? read_values(reader, slot, text) :
				  read_value(reader, *fields, &record->tally, text);
		if (record->event && !fields[1])
			record->event->value_field = *fields;
	}
	err = err ?: callers_read(reader, slot, kind, text, end);
	if (!err && kind->type == KIND_NAMES_TASK)
		return sleepers_read_name(reader, text);
	if (!err && kind->type == KIND_SLEEPER)
		return sleepers_read(reader, slot, text);
	return err;
}
