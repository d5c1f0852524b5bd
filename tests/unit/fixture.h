/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a string as the tool reads a file, and gives what a format makes of it. */
#ifndef WHOCALLED_UNIT_FIXTURE_H
#define WHOCALLED_UNIT_FIXTURE_H

#include <criterion/criterion.h>

#include "input/input.h"
#include "output/format.h"

/* Columns for an event on CPU 0, and on CPU 1. */
#define CPU0 "              sh-10      [000] .....     1.000000: "
#define CPU1 "             cat-11      [001] .....     1.000000: "

/* The suite's .fini frees the report, and what render() last returned. */
extern struct report report;
extern struct input_options options;
extern struct input_result result;
void fixture_free(void);

int try_feed(const char *text, size_t len);
void feed(const char *text);

const char *render(const struct format *format, unsigned int by);
const struct format *format_named(const char *name);

/* The table, with one space for each run of them. */
const char *squeezed_table(unsigned int by);

/* "outer;caller;event COUNT" lines, the greatest count first. */
const char *folded(void);

/* The only row's caller, by site; "" if events were read and none had a caller. */
const char *only_caller(void);

/* The same numbers on every run. */
u32 random_below(u32 limit);

#endif /* WHOCALLED_UNIT_FIXTURE_H */
