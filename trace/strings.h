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

/* A symbol is a few of these long, which is less work than a call to memcpy(). */
#define WC_STRING_CHUNK 16

static __always_inline void wc_string_copy(char *to, const struct wc_string *string)
{
	unsigned long size = string->len + 1UL, at;
	const char *from = string->text;

	if (size < WC_STRING_CHUNK) {
		memcpy(to, from, size);
		return;
	}
	for (at = 0; at < size - WC_STRING_CHUNK; at += WC_STRING_CHUNK)
		__builtin_memcpy(to + at, from + at, WC_STRING_CHUNK);
	at = size - WC_STRING_CHUNK;
	__builtin_memcpy(to + at, from + at, WC_STRING_CHUNK);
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
