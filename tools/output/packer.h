/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Packs records into ring buffer pages, as the kernel would, and adds those to a trace.dat. */
#ifndef WHOCALLED_OUTPUT_PACKER_H
#define WHOCALLED_OUTPUT_PACKER_H

#include "kernel/raw.h"
#include "output/tracedat.h"
#include "util/ring_page.h"

/* From events/header_event. A type up to this is the record's size in words. */
#define PACKER_LONGEST_TYPE	28
/* The most that comes before a record: a time extension, its first word, and its length. */
#define PACKER_MAX_LEAD		(4 * (int)sizeof(u32))
#define PACKER_TASKS		64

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
	char *at, *end;	/* the room that is left, but for the count of a loss; NULL before a page begins */
	u32 events;
	u64 time;	/* of the last record */
	s64 missed;	/* before the page, as in struct raw_record */
	struct packed_task tasks[PACKER_TASKS];	/* by pid, the last that moments.c has named */
};

/* The size of the largest record. */
size_t packer_room(const struct packer *packer);

/* The slow part of packer_add(): begins a page, marks a loss, or spans a long time. */
int packer_prepare(struct packer *packer, const struct raw_record *record);

static inline bool packer_fits(const struct packer *packer, const struct raw_record *record)
{
	return record->size + PACKER_MAX_LEAD <= packer->end - packer->at;
}

static inline void packer_put_word(char **at, u32 word)
{
	*at = mempcpy(*at, &word, sizeof(word));
}

/*
 * Records come in order of time, and their sizes are multiples of 4. One that @is_event counts
 * among the file's events.
 */
static __always_inline int packer_add(struct packer *packer, const struct raw_record *record, bool is_event)
{
	u32 size = record->size, words = size / sizeof(u32);
	u64 delta = record->time - packer->time;
	char *at;

	if (record->missed || delta >> RECORD_DELTA_BITS || !packer_fits(packer, record)) {
		int err = packer_prepare(packer, record);

		if (err)
			return err;
		delta = record->time > packer->time ? record->time - packer->time : 0;
	}
	packer->time += delta;
	packer->events += is_event;
	at = packer->at;
	packer_put_word(&at, delta << RECORD_TYPE_BITS | (words > PACKER_LONGEST_TYPE ? 0 : words));
	if (words > PACKER_LONGEST_TYPE)
		packer_put_word(&at, size + sizeof(u32));
	packer->at = at + size;
	memcpy(at, record->data, size);
	return 0;
}

/* Writes the page, however little it has. */
int packer_flush(struct packer *packer);

/* Forgets what has been packed, for a file that begins again. The page must have been flushed. */
void packer_restart(struct packer *packer);

void packer_free(struct packer *packer);

#endif /* WHOCALLED_OUTPUT_PACKER_H */
