/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Packs records into ring buffer pages, as the kernel would, and adds those to a trace.dat. */
#ifndef WHOCALLED_OUTPUT_PACKER_H
#define WHOCALLED_OUTPUT_PACKER_H

#include "kernel/raw.h"
#include "output/tracedat.h"

#define PACKER_TASKS 64

struct packed_task {
	bool is_named;
	int pid;
	char comm[WC_COMM_SIZE];
};

/* One CPU's page in the making. Zero-initialise it, and set file and cpu. */
struct packer {
	struct tracedat *file;
	int cpu;

	char *page;
	size_t used;
	u32 events;
	u64 time;	/* of the last record */
	s64 missed;	/* before the page, as in struct raw_record */
	struct packed_task tasks[PACKER_TASKS];	/* by pid, the last that moments.c has named */
};

/* The size of the largest record. */
size_t packer_room(const struct packer *packer);

/*
 * Records come in order of time, and their sizes are multiples of 4. One that @is_event counts
 * among the file's events.
 */
int packer_add(struct packer *packer, const struct raw_record *record, bool is_event);

/* Writes the page, however little it has. */
int packer_flush(struct packer *packer);

/* Forgets what has been packed, for a file that begins again. The page must have been flushed. */
void packer_restart(struct packer *packer);

void packer_free(struct packer *packer);

#endif /* WHOCALLED_OUTPUT_PACKER_H */
