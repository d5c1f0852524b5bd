/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From an address to its line, and to the calls that were inlined on the way there. */
#ifndef WHOCALLED_DEBUGINFO_LINES_H
#define WHOCALLED_DEBUGINFO_LINES_H

#include <elfutils/libdw.h>

#include "debuginfo/image.h"
#include "util/array.h"

struct lines {
	struct array units;	/* the ranges of each compilation unit */
	struct map functions;	/* the ranges of each unit's functions, indexed on first use */
};

int lines_load(struct lines *lines, Dwarf *dwarf);
void lines_free(struct lines *lines);

/* As image_locate(). */
int lines_find(struct lines *lines, Dwarf_Addr address, struct source_line found[MAX_INLINES + 1]);

#endif /* WHOCALLED_DEBUGINFO_LINES_H */
