/* SPDX-License-Identifier: GPL-2.0-only */
/* The arguments of the module's trace events, and helpers that copy strings into a record. */
#ifndef WHOCALLED_STRINGS_H
#define WHOCALLED_STRINGS_H

#include <linux/string.h>

/* A string with its length. The two strlen() calls of __string() are much of an event's cost. */
struct wc_string {
	const char *text;	/* ends in a NUL */
	unsigned int len;
};

/*
 * The caller's symbol, the stack and the notes, as text. The stack is empty unless stack=
 * was given, and the notes unless the hit is in an interrupt or has a cause.
 */
struct wc_event_caller {
	struct wc_string caller;
	struct wc_string stack;
	struct wc_string notes;		/* alone among these, it need not end in a NUL */
};

struct wc_event_hold {
	struct wc_string watch;
	struct wc_string object;
	struct wc_string instance;	/* may be empty */
	struct wc_string action;
	u64 id;
	s64 old_value, new_value, effective;
};

/* A limit's track in Perfetto. */
struct wc_event_track {
	struct wc_string name;
	u32 scope;	/* distinguishes tracks that have the same name */
	bool recorded;	/* set by the event if a trace buffer accepted the record */
};

/*
 * Most symbols are one to three chunks long. For those, three overlapping fixed-size
 * copies are faster than a call to memcpy().
 */
#define WC_STRING_CHUNK 16UL

static __always_inline void wc_string_copy(char *to, const struct wc_string *string)
{
	unsigned long last = string->len + 1 - WC_STRING_CHUNK;
	const char *from = string->text;

	if (unlikely(last > 2 * WC_STRING_CHUNK)) {
		memcpy(to, from, string->len + 1);
		return;
	}
	__builtin_memcpy(to, from, WC_STRING_CHUNK);
	__builtin_memcpy(to + last / 2, from + last / 2, WC_STRING_CHUNK);
	__builtin_memcpy(to + last, from + last, WC_STRING_CHUNK);
}

#define wc_string_field(name, string)	__dynamic_array(char, name, (string).len + 1)
#define wc_string_assign(name, string)	wc_string_copy(__get_str(name), &(string))

#define wc_notes_assign(string)						\
do {									\
	if (unlikely((string).len))					\
		memcpy(__get_str(notes), (string).text, (string).len);	\
	__get_str(notes)[(string).len] = '\0';				\
} while (0)

#define wc_stack_assign(string)				\
do {							\
	__entry->has_stack = (string).len != 0;		\
	if (__entry->has_stack)				\
		wc_string_assign(stack, string);	\
	else						\
		*__get_str(stack) = '\0';		\
} while (0)

#endif
