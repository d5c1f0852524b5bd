/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Picks the compilation units in which a function may be inlined, without parsing the others. */
#ifndef WHOCALLED_DEBUGINFO_UNITS_H
#define WHOCALLED_DEBUGINFO_UNITS_H

#include <elfutils/libdw.h>

/* Takes the entry of a unit, and the data. A result other than 0 ends the walk. */
typedef int (*unit_fn)(Dwarf_Die *, void *);

/* Calls @visit for each unit that may have @function inlined, and perhaps for some others. */
int units_each(Dwarf *dwarf, const char *function, unit_fn visit, void *data);

#endif /* WHOCALLED_DEBUGINFO_UNITS_H */
