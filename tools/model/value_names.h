/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What the values of a probe are called: the label that the user typed, and names for their
 * numbers. They travel as comment lines, one for each value, in a live reading, a snapshot and
 * the notes of a recording:
 *
 *	# values probe=skb:kfree_skb index=1 label=reason names=2:NOT_SPECIFIED,3:NO_SOCKET
 *
 * flags=1 says that the names are those of bits, and errnos=1 that a negative number is an errno.
 */
#ifndef WHOCALLED_MODEL_VALUE_NAMES_H
#define WHOCALLED_MODEL_VALUE_NAMES_H

#include <stdio.h>

#include "common/names.h"
#include "trace/abi.h"
#include "util/map.h"
#include "util/span.h"

#define VALUES_COMMENT "# values "

/* The values of all probes. A zeroed legend is empty. */
struct legend {
	struct map probes;
};

/* One value of one probe. */
struct value_names {
	char *label;		/* text from outside, as the names are */
	struct wc_name_table table;
};

struct value_name {
	char text[WC_MAX_TEXT + 1];
};

/* Copies @label and @table, over any that the value had. @index counts from 0. */
int legend_set(struct legend *legend, struct span probe, unsigned int index, struct span label,
	       const struct wc_name_table *table);

/*
 * Reads what follows VALUES_COMMENT, and changes it in place. Returns -EBADMSG if it makes no
 * sense. Kernels number an enum differently, so spell one input's values before reading the next.
 */
int legend_read(struct legend *legend, char *line, char *end);

/* Prints the comment lines of every probe. */
void legend_print(FILE *out, const struct legend *legend);

/* Value @index, from 0, of the probe with this name; or NULL if nothing was said of it. */
const struct value_names *legend_find(const struct legend *legend, struct span probe,
				      unsigned int index);

/* "NO_SOCKET", "GFP_KERNEL|__GFP_ZERO", "-EINVAL"; or "" if it has no name, or @names is NULL. */
struct value_name value_name(const struct value_names *names, s64 number);

void legend_free(struct legend *legend);

#endif /* WHOCALLED_MODEL_VALUE_NAMES_H */
