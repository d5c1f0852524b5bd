/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From "function+0x5c/0xa0" back to an address, by an image's symbol table. */
#ifndef WHOCALLED_DEBUGINFO_SYMBOLS_H
#define WHOCALLED_DEBUGINFO_SYMBOLS_H

#include <elfutils/libdwfl.h>

#include "model/names.h"
#include "util/array.h"

struct symbols {
	struct array all;	/* by address */
	struct map names;
};

int symbols_load(struct symbols *symbols, Dwfl_Module *module);
void symbols_free(struct symbols *symbols);

/*
 * Sets *@start to the address of the @nth function that has the site's name and size. Returns
 * -ESTALE if the name exists but never with that size, and -ENOENT if there is no @nth.
 */
int symbols_find(const struct symbols *symbols, const struct site *site, int nth, Dwarf_Addr *start);

#endif /* WHOCALLED_DEBUGINFO_SYMBOLS_H */
