// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/pages.h"
#include "input/recording.h"
#include "input/records.h"

struct cpu_pages {
	struct cursor cursor;		/* must be first, for casts from struct cursor */
	const char *next, *end;
	size_t page_size, long_size;
};

/* header_read() accepts a recording only if both it and this machine are little-endian. */
static u64 read_number(const char *at, size_t size)
{
	u64 number = 0;

	memcpy(&number, at, size);
	return number;
}

/* Moves to the first record of @page, or returns false. */
static bool enter_page(struct cpu_pages *pages, const char *page)
{
	const char *start = page + sizeof(u64) + pages->long_size;
	u64 state = read_number(page + sizeof(u64), pages->long_size), used = state & PAGE_USED_MASK;
	struct cursor *cursor = &pages->cursor;

	if (used + (state & PAGE_MISSED_STORED ? pages->long_size : 0) >
	    (u64)(page + pages->page_size - start)) {
		cursor->damaged++;
		return false;
	}
	cursor->page_end = start + used;
	cursor->record.ts = read_number(page, sizeof(u64));
	cursor->record.data = (char *)start;
	cursor->record.size = 0;
	pages_prefetch(page, cursor->page_end);
	if (!pages_next_record(cursor))
		return false;
	cursor->record.missed_events = pages_missed_events(page, pages->long_size);
	return true;
}

static void next_page(struct cursor *cursor)
{
	struct cpu_pages *pages = (struct cpu_pages *)cursor;

	while (pages->next < pages->end) {
		pages->next += pages->page_size;
		if (enter_page(pages, pages->next - pages->page_size))
			return;
	}
	cursor->record.data = NULL;
}

static int add_cursors(struct array *cursors, struct span file, const struct header *header,
		       size_t long_size)
{
	const char *entry = header->cpu_table.at;
	u64 unclaimed = file.len;

	if (header->nr_cpus > MAX_CPUS || header->page_size < sizeof(u64) + long_size)
		return -EBADMSG;
	for (u32 cpu = 0; cpu < header->nr_cpus; cpu++, entry += 2 * sizeof(u64)) {
		u64 offset = read_number(entry, sizeof(u64));
		u64 size = read_number(entry + sizeof(u64), sizeof(u64));
		struct cpu_pages *pages;

		if (size > unclaimed || offset > file.len - size || size % header->page_size)
			return -EBADMSG;
		unclaimed -= size;
		pages = pages_add_cursor(cursors, sizeof(*pages), next_page);
		if (!pages)
			return -ENOMEM;
		pages->cursor.record.cpu = (int)cpu;
		pages->next = file.at + offset;
		pages->end = pages->next + size;
		pages->page_size = header->page_size;
		pages->long_size = long_size;
		next_page(&pages->cursor);
	}
	return 0;
}

static int read_formats(struct tep_handle *tep, const struct header *header)
{
	char *tasks = strndup(header->tasks.at, header->tasks.len);
	int long_size;

	if (!tasks)
		return -ENOMEM;
	tep_parse_saved_cmdlines(tep, tasks);
	free(tasks);
	tep_set_file_bigendian(tep, TEP_LITTLE_ENDIAN);
	tep_set_local_bigendian(tep, TEP_LITTLE_ENDIAN);
	tep_parse_header_page(tep, (char *)header->page_format.at, header->page_format.len,
			      header->long_size);
	/* Use the kernel's size of long, which can differ from that of the recording program. */
	long_size = tep_get_header_page_size(tep);
	if (long_size != sizeof(u32) && long_size != sizeof(u64))
		return -EBADMSG;
	tep_set_long_size(tep, long_size);
	for (int i = 0; i < header->nr_formats; i++)
		if (tep_parse_event(tep, header->formats[i].at, header->formats[i].len, WC_NAME))
			return -EBADMSG;
	return 0;
}

int recording_read(struct reader *reader, struct span file, const struct header *header)
{
	struct tep_handle *tep = tep_alloc();
	struct array cursors = {};
	int err;

	if (!tep)
		return -ENOMEM;
	tep_set_loglevel(TEP_LOG_NONE);
	err = read_formats(tep, header) ?: add_cursors(&cursors, file, header, tep_get_long_size(tep)) ?:
	      records_read(reader, tep, CLOCK_NS, &cursors);
	pages_free_cursors(&cursors);
	tep_free(tep);
	return err;
}
