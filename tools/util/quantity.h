/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Numbers with units, as people type them: "800MHz", "1.5 ms", "4M". */
#ifndef WHOCALLED_UTIL_QUANTITY_H
#define WHOCALLED_UTIL_QUANTITY_H

#include "util/types.h"

enum dimension { DIMENSION_NONE, DIMENSION_HZ, DIMENSION_NS, DIMENSION_BYTES };

struct quantity {
	s64 number;
	enum dimension dimension;
};

#define QUANTITY_UNITS "Hz kHz MHz GHz, ns us ms s min h, B K M G"

/* One of the unit with this name, in any case. It is a plain 1 if there is no such unit. */
struct quantity quantity_unit(const char *name);

/* Takes an integer, or a decimal number with a unit. Returns false if @text is neither, or too great. */
bool quantity_parse(const char *text, struct quantity *quantity);

#endif /* WHOCALLED_UTIL_QUANTITY_H */
