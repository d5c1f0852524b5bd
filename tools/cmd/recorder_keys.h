/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys of the module's call and hold events, read from their binary records. */
#ifndef WHOCALLED_CMD_RECORDER_KEYS_H
#define WHOCALLED_CMD_RECORDER_KEYS_H

#include "kernel/raw.h"
#include "kernel/request.h"
#include "util/quantity.h"
#include "util/span.h"

enum event_kind { CALL_EVENT, HOLD_EVENT, NR_EVENT_KINDS };

enum key_flag {
	OF_CALLS	= BIT(CALL_EVENT),
	OF_HOLDS	= BIT(HOLD_EVENT),
	OF_BOTH		= OF_CALLS | OF_HOLDS,
	IS_TEXT		= BIT(2),
	IS_SYMBOL	= BIT(3),	/* a text of symbols, with ";" between them */
	IS_AMOUNT	= BIT(4),	/* in a hold event, it is in the watch's unit */
};

/* X(id, name, flags), in the order in which an event prints them. */
#define EVENT_KEYS(X)							\
	X(PROBE,	"probe",	OF_CALLS | IS_TEXT)		\
	X(VALUE,	"value",	OF_BOTH | IS_AMOUNT)		\
	X(VALUE2,	"value2",	OF_CALLS)			\
	X(VALUE3,	"value3",	OF_CALLS)			\
	X(VALUE4,	"value4",	OF_CALLS)			\
	X(DURATION,	"duration",	OF_CALLS)			\
	X(TEXT,		"text",		OF_CALLS | IS_TEXT)		\
	X(WATCH,	"watch",	OF_HOLDS | IS_TEXT)		\
	X(OBJECT,	"object",	OF_HOLDS | IS_TEXT)		\
	X(INSTANCE,	"instance",	OF_HOLDS | IS_TEXT)		\
	X(ID,		"id",		OF_HOLDS)			\
	X(ACTION,	"action",	OF_HOLDS | IS_TEXT)		\
	X(OLD,		"old",		OF_HOLDS | IS_AMOUNT)		\
	X(NEW,		"new",		OF_HOLDS | IS_AMOUNT)		\
	X(EFFECTIVE,	"effective",	OF_HOLDS | IS_AMOUNT)		\
	X(CAP,		"cap",		OF_HOLDS | IS_AMOUNT)		\
	X(FLOOR,	"floor",	OF_HOLDS | IS_AMOUNT)		\
	X(TASK,		"task",		OF_BOTH | IS_TEXT)		\
	X(PID,		"pid",		OF_BOTH)			\
	X(CPU,		"cpu",		OF_BOTH)			\
	X(CONTEXT,	"context",	OF_BOTH | IS_TEXT)		\
	X(HANDLER,	"handler",	OF_BOTH | IS_TEXT | IS_SYMBOL)	\
	X(CAUSE,	"cause",	OF_BOTH | IS_TEXT | IS_SYMBOL)	\
	X(CALLER,	"caller",	OF_BOTH | IS_TEXT | IS_SYMBOL)	\
	X(STACK,	"stack",	OF_BOTH | IS_TEXT | IS_SYMBOL)

#define EVENT_KEY_ID(id, ...) EV_##id,

enum event_key_id { EVENT_KEYS(EVENT_KEY_ID) NR_EVENT_KEYS };

struct key_info {
	const char *name;
	unsigned int flags;
};

extern const struct key_info event_keys[NR_EVENT_KEYS];

/* The field of notes has the offset after the keys'. */
#define EVENT_NOTES NR_EVENT_KEYS

/* Where the running module puts its fields. An offset is 0 if the key is not a field. */
struct event_layout {
	int type;
	int offsets[NR_EVENT_KEYS + 1];
};

/* Returns false if @format lacks a field that is needed. */
bool event_layout_init(struct event_layout *layout, enum event_kind kind, const char *format);

/* The text of the __data_loc field at @offset, and in *@size the room that it has. */
char *event_string(const struct raw_record *record, int offset, u32 *size);

struct keyed_event {
	const struct raw_record *record;
	const struct event_layout *layout;
	enum event_kind kind;
};

/* A text is at most as long as the record that it is from. */
#define KEY_TEXT_SIZE 4200

/* Returns @key's text, which is in @room and has no escapes; or NULL if the event has none. */
char *event_text(const struct keyed_event *event, enum event_key_id key, char room[KEY_TEXT_SIZE]);

/* Returns false if the event has no such number. */
bool event_number(const struct keyed_event *event, enum event_key_id key, s64 *number);

/* What a watch's amounts mean. */
struct measure {
	struct quantity unit;
	bool is_limit;
	bool is_minimum;	/* the object is a lower limit */
};

struct measure watch_measure(const char *watch, const char *object);

/* The measure of a hold event. */
struct measure event_measure(const struct keyed_event *event);

/* Adds the event's keys to @words, for people to read. */
void event_describe(const struct keyed_event *event, struct words *words);

#endif /* WHOCALLED_CMD_RECORDER_KEYS_H */
