/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names for numbers: errnos, and tables of enums or flags. All of it may run in any context. */
#ifndef WHOCALLED_NAMES_H
#define WHOCALLED_NAMES_H

#include "portable.h"

struct wc_name {
	struct wc_slice text;
	__s64 number;
};

/* A zeroed table is empty. */
struct wc_name_table {
	struct wc_name *of;
	unsigned int count;
	bool are_flags;		/* several may be set; a name for many bits precedes their own */
	bool has_errnos;	/* a negative number that is not in the table is an errno */
};

/* Finds one name in the table, or else among the errnos, as in "EINVAL" and "-EINVAL". */
bool wc_name_find(const struct wc_name_table *table, struct wc_slice name, __s64 *number);

/* The name of a positive errno, or NULL. */
const char *wc_errno_name(__s64 number);

/* No errno with a name is greater. */
#define WC_LAST_ERRNO 531

/* Whether a signed field or argument with this name holds a result, and so maybe an errno. */
bool wc_names_a_result(struct wc_slice name);

/**
 * wc_name_spell() - Write a number as "NO_SOCKET", "-EINVAL" or "GFP_KERNEL|__GFP_ZERO|0x8000000"
 * @table: the names
 * @number: the value to spell
 * @to: receives the text and a NUL. Flags whose names do not fit are left in the hex at its end.
 * @size: the room in @to
 *
 * Return: the length of the text, or 0 if @number has no name that fits.
 */
unsigned int wc_name_spell(const struct wc_name_table *table, __s64 number, char *to, size_t size);

#endif
