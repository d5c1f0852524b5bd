/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Finds the parts of a trace.dat's header that libtracecmd has no public call for, and
 * those needed to read our own files without it. See trace-cmd.dat.v6(5) and .v7(5).
 */
#ifndef WHOCALLED_INPUT_HEADER_H
#define WHOCALLED_INPUT_HEADER_H

#include "util/span.h"

#define HEADER_MAX_FORMATS 16

/* The spans point into the mapped file. */
struct header {
	struct span notes;	/* the build ids and losses that "whocalled record" puts there */
	struct span clock;	/* the name of the trace clock; empty if the file does not say */
	bool is_ours;		/* it has only what "whocalled record" writes */

	/* The remaining members are valid only if is_ours. */
	int long_size, nr_formats;
	u32 page_size, nr_cpus;
	struct span page_format, formats[HEADER_MAX_FORMATS], tasks;
	struct span cpu_table;	/* for each CPU, the offset and the size of its pages, as two u64 */
};

/* In version 7, finds only the clock. Returns false if the header is cut short, or is ours and damaged. */
bool header_read(struct header *header, struct span file);

#endif /* WHOCALLED_INPUT_HEADER_H */
