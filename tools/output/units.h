/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Numbers as people read them. Use a label's text within the expression that made it. */
#ifndef WHOCALLED_OUTPUT_UNITS_H
#define WHOCALLED_OUTPUT_UNITS_H

#include "util/types.h"

struct label {
	char text[48];
};

/* "1804.8 MHz", "default", "20 us", "4.0 KiB", or a plain number where @unit is "". */
struct label value_label(s64 value, const char *unit);

/* The same, for an object's effective value, where there may be "no limit". */
struct label effective_label(s64 value, const char *unit);

/* "850 ns", "3.2 ms", "41 s", "12 min", "3.5 h" */
struct label duration_label(s64 ns);

static inline const char *plural(s64 count)
{
	return count == 1 ? "" : "s";
}

#endif /* WHOCALLED_OUTPUT_UNITS_H */
