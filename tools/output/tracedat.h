/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Writes a trace.dat of version 6, in which each CPU's pages must lie together
 * after a header whose size is known only at the end. Pages are appended as they
 * come and sorted in place at last, so a disk that fills up still leaves a whole file.
 * Until then the file has a header with no pages, and each page is stamped with its CPU.
 */
#ifndef WHOCALLED_OUTPUT_TRACEDAT_H
#define WHOCALLED_OUTPUT_TRACEDAT_H

#include "util/array.h"

/* Zero-initialise it, and set the members down to notes. tracedat_free() frees the strings. */
struct tracedat {
	int fd;
	int nr_cpus, long_size;
	size_t page_size;
	char *header_page, *header_event, *formats[3], *clock;	/* as tracefs has them */
	char *tasks;		/* lines of "PID COMM"; may change until tracedat_finish() */
	char *notes;		/* build ids and losses, as in a snapshot; may change likewise */

	struct array slots;	/* one for each page of the file */
	size_t header_slots;
	size_t opening_slots;	/* among this many first slots, the pages with no events came first */
	s64 events;
	int dropped_for;	/* the write error that made the header displace pages, or 0 */
};

int tracedat_begin(struct tracedat *file);

/*
 * Writes the header of the unfinished file again, with the present notes and as many tasks as
 * fit. Returns -E2BIG if those were not all.
 */
int tracedat_update(struct tracedat *file);

/* Stamps @page. If this fails, the pages before it can still be finished. */
int tracedat_add_page(struct tracedat *file, int cpu, void *page, u32 events);

int tracedat_finish(struct tracedat *file);
void tracedat_free(struct tracedat *file);

static inline s64 tracedat_size(const struct tracedat *file)
{
	return (s64)file->slots.count * (s64)file->page_size;
}

#endif /* WHOCALLED_OUTPUT_TRACEDAT_H */
