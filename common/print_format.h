/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Reads the "print fmt" of a trace event: a string in quotes, and then the arguments of printf()
 * as C expressions, in which a field is REC->NAME. All of it may run in any context.
 */
#ifndef WHOCALLED_PRINT_FORMAT_H
#define WHOCALLED_PRINT_FORMAT_H

#include "names.h"

/* Which names to look for. */
struct wc_format_query {
	const char *format;
	struct wc_slice field;
	/* Gives the value of an enum's constant that the kernel left as a name. May be NULL. */
	bool (*resolve)(void *data, struct wc_slice name, __s64 *number);
	void *data;
};

/* No table in @format has more entries than this. */
unsigned int wc_format_room(const char *format);

/**
 * wc_format_names() - Find the names that an event prints for the values of one field
 * @query: the event's format, and the field
 * @table: an empty table whose @of has wc_format_room() entries. Its texts point into the format.
 *
 * They come from the field's __print_symbolic() or __print_flags(). An entry is left out if its
 * value cannot be worked out, or is not a value of the field itself. The table stays empty if
 * there are several for the field, or if another field decides whether it applies.
 */
void wc_format_names(const struct wc_format_query *query, struct wc_name_table *table);

/* From the start of the format or of an argument, to the start of the next; or NULL. */
const char *wc_format_next(const char *at);

#endif
