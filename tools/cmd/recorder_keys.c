// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>

#include "cmd/recorder_keys.h"
#include "model/holds.h"
#include "util/row.h"

#define EVENT_KEY_ROW(id, name, flags) { name, flags },

const struct key_info event_keys[NR_EVENT_KEYS] = { EVENT_KEYS(EVENT_KEY_ROW) };

#define EVENT_KEY_NAME(id, name, flags) name,

bool event_layout_init(struct event_layout *layout, enum event_kind kind, const char *format)
{
	static const char *const names[] = { EVENT_KEYS(EVENT_KEY_NAME) "notes" };
	int *offsets = layout->offsets;
	struct raw_layout raw = {};

	if (raw_find_fields(format, names, offsets, ARRAY_SIZE(names), &raw))
		return false;
	layout->type = raw.type;
	if (kind == CALL_EVENT)
		return offsets[EV_PROBE];
	offsets[EV_VALUE] = offsets[EV_NEW];
	offsets[EV_CAP] = offsets[EV_FLOOR] = offsets[EV_EFFECTIVE];
	return offsets[EV_WATCH] && offsets[EV_OBJECT] && offsets[EV_TASK];
}

char *event_string(const struct raw_record *record, int offset, u32 *size)
{
	u32 place;

	memcpy(&place, record->data + offset, sizeof(place));
	*size = place >> 16;
	return record->data + (place & 0xffff);
}

static const char *string_at(const struct keyed_event *event, int offset)
{
	return offset ? event_string(event->record, offset, &(u32){ 0 }) : "";
}

/* Parses the field of the event that has this key, or else its notes. */
static char *find_text(const struct keyed_event *event, const char *key, int offset, char room[KEY_TEXT_SIZE])
{
	const char *text = skip_spaces(string_at(event, offset ?: event->layout->offsets[EVENT_NOTES]));
	struct fields fields;
	struct span found;
	char *end = room;

	if (!*text)
		return NULL;
	if (offset)
		end = stpcpy(stpcpy(end, key), "=");
	end = mempcpy(end, text, strnlen(text, room + KEY_TEXT_SIZE - 1 - end));
	*end = '\0';
	found = fields_parse(&fields, room, end) ? fields_find(&fields, key) : (struct span){};
	if (!found.at)
		return NULL;
	room[span_end(found) - room] = '\0';
	return room + (found.at - room);
}

/* The task of an event in an interrupt is only the one that was interrupted. */
static bool is_in_task(const struct keyed_event *event)
{
	return !strstr(string_at(event, event->layout->offsets[EVENT_NOTES]), " context=");
}

char *event_text(const struct keyed_event *event, enum event_key_id key, char room[KEY_TEXT_SIZE])
{
	if (!(event_keys[key].flags & BIT(event->kind)))
		return NULL;
	if (key != EV_TASK)
		return find_text(event, event_keys[key].name, event->layout->offsets[key], room);
	snprintf(room, KEY_TEXT_SIZE, "%.*s", WC_COMM_SIZE - 1, event->record->comm);
	return is_in_task(event) ? room : NULL;
}

struct measure watch_measure(const char *watch, const char *object)
{
	const struct watch_kind *kind = watch_kind_of(watch);
	const char *side = strrchr(object, '/');

	return (struct measure){
		.unit = quantity_unit(kind->unit),
		.is_limit = kind->combine == WC_COMBINE_LIMIT,
		.is_minimum = side && !strcmp(side, "/min"),
	};
}

struct measure event_measure(const struct keyed_event *event)
{
	const int *offsets = event->layout->offsets;

	return watch_measure(string_at(event, offsets[EV_WATCH]), string_at(event, offsets[EV_OBJECT]));
}

bool event_number(const struct keyed_event *event, enum event_key_id key, s64 *number)
{
	int offset = event->layout->offsets[key];
	char room[KEY_TEXT_SIZE];
	const char *text;

	if (!(event_keys[key].flags & BIT(event->kind)))
		return false;
	if (key == EV_CPU || key == EV_PID) {
		*number = key == EV_CPU ? event->record->cpu : event->record->pid;
		return key == EV_CPU || is_in_task(event);
	}
	if (key == EV_CAP || key == EV_FLOOR) {
		struct measure measure = event_measure(event);

		if (!measure.is_limit || measure.is_minimum != (key == EV_FLOOR))
			return false;
	}
	if (offset) {
		memcpy(number, event->record->data + offset, sizeof(*number));
		return true;
	}
	text = find_text(event, key == EV_DURATION ? "duration_ns" : event_keys[key].name, 0, room);
	return text && take_integer(&text, number);
}

void event_describe(const struct keyed_event *event, struct words *words)
{
	for (enum event_key_id key = 0; key < NR_EVENT_KEYS; key++) {
		bool is_alias = key == EV_CAP || key == EV_FLOOR || (key == EV_VALUE && event->kind == HOLD_EVENT);
		const struct key_info *info = &event_keys[key];
		char room[KEY_TEXT_SIZE];
		const char *text;
		s64 number;

		if (is_alias || key == EV_STACK)
			continue;
		text = info->flags & IS_TEXT ? event_text(event, key, room) : NULL;
		if (text)
			words_add(words, " %s=%s", info->name, text);
		else if (!(info->flags & IS_TEXT) && event_number(event, key, &number))
			words_add(words, " %s=%lld%s", info->name, number, key == EV_DURATION ? "ns" : "");
	}
}
