// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/packer.h"
#include "util/ring_page.h"

/* From events/header_event. A type up to the first is the record's size in words. */
#define TYPE_LONGEST		28
#define TYPE_TIME_EXTEND	30

/* The most that comes before a record: a time extension, its first word, and its length. */
#define MAX_LEAD (4 * sizeof(u32))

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
	u64 state = packer->used | (packer->missed ? PAGE_MISSED_EVENTS : 0);
	size_t end;

	if (!packer->used)
		return 0;
	end = header_size(packer) + packer->used;
	memset(packer->page + end, 0, file->page_size - end);
	if (packer->missed > 0 && end + file->long_size <= file->page_size) {
		put_long(packer, end, packer->missed);
		state |= PAGE_MISSED_STORED;
	}
	put_long(packer, sizeof(u64), state);
	packer->used = 0;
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
	memcpy(packer->page, &packer->time, sizeof(u64));
	return 0;
}

static void append(struct packer *packer, const void *bytes, size_t len)
{
	memcpy(packer->page + header_size(packer) + packer->used, bytes, len);
	packer->used += len;
}

static void append_word(struct packer *packer, u32 word)
{
	append(packer, &word, sizeof(word));
}

int packer_add(struct packer *packer, const struct raw_record *record, bool is_event)
{
	size_t size = record->size, words = size / sizeof(u32);
	u64 delta;
	int err;

	if (size > packer_room(packer))
		return -E2BIG;
	/* Only a page can be marked with a loss. Leave room for the count, and for the longest lead. */
	if (!packer->used || (record->missed && packer->events) || packer->used + size + MAX_LEAD > packer_room(packer)) {
		err = begin_page(packer, record);
		if (err)
			return err;
	}
	packer->missed = record->missed ?: packer->missed;

	delta = record->time > packer->time ? record->time - packer->time : 0;
	packer->time += delta;
	if (delta >> RECORD_DELTA_BITS) {
		append_word(packer, delta << RECORD_TYPE_BITS | TYPE_TIME_EXTEND);
		append_word(packer, delta >> RECORD_DELTA_BITS);
		delta = 0;
	}
	append_word(packer, delta << RECORD_TYPE_BITS | (words > TYPE_LONGEST ? 0 : words));
	if (words > TYPE_LONGEST)
		append_word(packer, size + sizeof(u32));
	append(packer, record->data, size);
	packer->events += is_event;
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
