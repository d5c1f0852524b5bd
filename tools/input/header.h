/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the parts of a version 6 trace.dat lie. libtracecmd gives no access to its options. */
#ifndef WHOCALLED_INPUT_HEADER_H
#define WHOCALLED_INPUT_HEADER_H

#include "util/span.h"

#define HEADER_MAX_FORMATS 16

/* The spans lie in the file. */
struct header {
	struct span notes;	/* the build ids and losses that "whocalled record" puts there */
	bool is_ours;		/* it has only what "whocalled record" writes */

	/* The rest are whole only if it is ours. */
	int long_size, nr_formats;
	u32 page_size, nr_cpus;
	struct span page_format, formats[HEADER_MAX_FORMATS], tasks;
	struct span cpu_table;	/* for each CPU, the offset and the size of its pages, as two u64 */
};

/* Finds nothing in a file of version 7. Returns false if ours is cut short. */
bool header_read(struct header *header, struct span file);

#endif /* WHOCALLED_INPUT_HEADER_H */
