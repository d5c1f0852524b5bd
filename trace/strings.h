/* SPDX-License-Identifier: GPL-2.0-only */
/* What the module hands to its events, and how their strings get into a record. */
#ifndef WHOCALLED_STRINGS_H
#define WHOCALLED_STRINGS_H

#include <linux/string.h>

/* A string whose length is known: measuring it twice more is much of an event's cost. */
struct wc_string {
	const char *text;	/* ends in a NUL */
	unsigned int len;
};

/* Who called. The stack is empty if it was not asked for. */
struct wc_event_caller {
	struct wc_string caller;
	struct wc_string stack;
};

struct wc_event_hold {
	struct wc_string watch;
	struct wc_string object;
	struct wc_string action;
	u64 id;
	s64 old_value, new_value, effective;
};

/* A limit's track in Perfetto. */
struct wc_event_track {
	struct wc_string name;
	u32 scope;	/* tells tracks of one name apart */
	bool recorded;	/* set by an event that found a buffer to take it */
};

/* Most symbols are one to three of these long, and then three moves beat a call to memcpy(). */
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

#define wc_stack_assign(string)				\
do {							\
	__entry->has_stack = (string).len != 0;		\
	if (__entry->has_stack)				\
		wc_string_assign(stack, string);	\
	else						\
		*__get_str(stack) = '\0';		\
} while (0)

#endif
