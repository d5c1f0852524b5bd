/* SPDX-License-Identifier: GPL-2.0-only */
/* The names of numbers: errnos, and those that a tracepoint's format gives to a field's values. */
#ifndef WC_PROBE_NAMES_H
#define WC_PROBE_NAMES_H

#include <linux/types.h>

/* The names of one integer operand. NULL is valid, and has only the errnos. */
struct wc_names;

/* Sleeps, under wc_mutex. The names of @field of the tracepoint @target, or NULL if it has none. */
struct wc_names *wc_names_new(const char *target, const char *field);
void wc_names_free(struct wc_names *names);

/* Under wc_mutex. Sets *@number to what @name, or A|B, stands for; or returns false. */
bool wc_names_number(const struct wc_names *names, const char *name, s64 *number);

/* Under wc_mutex. Writes the name of @number to @to, and returns its length, or else 0. */
unsigned int wc_names_spell(const struct wc_names *names, s64 number, char *to, size_t size);

#endif
