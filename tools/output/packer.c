// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/packer.h"

/* From events/header_event. */
#define TYPE_TIME_EXTEND 30

static size_t header_size(const struct packer *packer)
{
	return sizeof(u64) + packer->file->long_size;
}

/* A page's first record has no time extension. */
size_t packer_room(const struct packer *packer)
{
	return packer->file->page_size - header_size(packer) - 2 * sizeof(u32);
}

static void put_long(const struct packer *packer, size_t offset, u64 number)
{
	u32 word = number;

	memcpy(packer->page + offset, packer->file->long_size == sizeof(u64) ? (void *)&number : &word,
	       packer->file->long_size);
}

int packer_flush(struct packer *packer)
{
	struct tracedat *file = packer->file;
	size_t end;
	u64 state;

	if (!packer->at)
		return 0;
	end = packer->at - packer->page;
	state = (end - header_size(packer)) | (packer->missed ? PAGE_MISSED_EVENTS : 0);
	memset(packer->page + end, 0, file->page_size - end);
	if (packer->missed > 0 && end + file->long_size <= file->page_size) {
		put_long(packer, end, packer->missed);
		state |= PAGE_MISSED_STORED;
	}
	put_long(packer, sizeof(u64), state);
	packer->at = packer->end = NULL;
	return tracedat_add_page(file, packer->cpu, packer->page, packer->events);
}

static int begin_page(struct packer *packer, const struct raw_record *first)
{
	int err = packer_flush(packer);

	packer->page = packer->page ?: malloc(packer->file->page_size);
	if (err || !packer->page)
		return err ?: -ENOMEM;
	packer->time = MAX(packer->time, first->time);
	packer->missed = 0;
	packer->events = 0;
	packer->at = packer->page + header_size(packer);
	packer->end = packer->at + packer_room(packer);
	memcpy(packer->page, &packer->time, sizeof(u64));
	return 0;
}

int packer_prepare(struct packer *packer, const struct raw_record *record)
{
	u64 delta;
	int err;

	if ((size_t)record->size > packer_room(packer))
		return -E2BIG;
	/* Only a page can be marked with a loss. */
	err = !packer_fits(packer, record) || (record->missed && packer->events) ? begin_page(packer, record) : 0;
	if (err)
		return err;
	packer->missed = record->missed ?: packer->missed;

	delta = record->time > packer->time ? record->time - packer->time : 0;
	if (delta >> RECORD_DELTA_BITS) {
		packer_put_word(&packer->at, delta << RECORD_TYPE_BITS | TYPE_TIME_EXTEND);
		packer_put_word(&packer->at, delta >> RECORD_DELTA_BITS);
		packer->time += delta;
	}
	return 0;
}

void packer_restart(struct packer *packer)
{
	*packer = (struct packer){ .file = packer->file, .cpu = packer->cpu, .page = packer->page };
}

void packer_free(struct packer *packer)
{
	free(packer->page);
}
