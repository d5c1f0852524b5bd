/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the names of an operand's numbers, in its event's format or in BTF. */
#ifndef WHOCALLED_KERNEL_NAMING_H
#define WHOCALLED_KERNEL_NAMING_H

#include "common/names.h"
#include "kernel/operand.h"

/* The table's texts are in the operand's format, in BTF, or in @borrowed. */
struct naming {
	struct wc_name_table table;
	struct event_field borrowed;	/* another event's field, whose names these are */
};

/* Fills the zeroed @naming. Its table is empty if the operand has no names. */
int naming_find(struct naming *naming, struct types *types, const struct operand *operand);

/* The same for the allocator's flags, which are macros and so are not in BTF. */
int naming_find_gfp(struct naming *naming, struct types *types);

/* Adds the names, each after a space, until @words has about @most bytes. */
void naming_list(const struct naming *naming, size_t most, struct words *words);

void naming_free(struct naming *naming);

#endif /* WHOCALLED_KERNEL_NAMING_H */
