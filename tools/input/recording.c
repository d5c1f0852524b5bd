// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/pages.h"
#include "input/recording.h"
#include "input/records.h"

struct cpu_pages {
	struct cursor cursor;		/* must be first, for casts from struct cursor */
	const char *next, *end;		/* its pages, which lie together in a finished file */
	const struct stray *stray;	/* or else the next of them */
	size_t page_size, long_size;
};

/* A page of a file that was never finished. A list of these ends with one that has no page. */
struct stray {
	const char *page;
	u64 time;
	int cpu;
};

/* header_read() accepts a recording only if both it and this machine are little-endian. */
static u64 read_number(const char *at)
{
	u64 number;

	memcpy(&number, at, sizeof(number));
	return number;
}

static const char *take_page(struct cpu_pages *pages)
{
	const struct stray *stray = pages->stray;

	if (stray)
		return stray->page && stray->cpu == pages->cursor.record.cpu ? pages->stray++->page : NULL;
	if (pages->next == pages->end)
		return NULL;
	pages->next += pages->page_size;
	return pages->next - pages->page_size;
}

static void next_page(struct cursor *cursor)
{
	struct cpu_pages *pages = (struct cpu_pages *)cursor;

	for (const char *page; (page = take_page(pages));)
		if (pages_enter(cursor, page, pages->page_size, pages->long_size))
			return;
	cursor->record.data = NULL;
}

struct recording {
	struct span file;
	const struct header *header;
	size_t long_size;
	struct array cursors, strays;
	const char *cut;	/* what to tell the user, if it is cut */
};

static int add_cursor(struct recording *recording, int cpu, struct span together, const struct stray *stray)
{
	struct cpu_pages *pages = pages_add_cursor(&recording->cursors, sizeof(*pages), next_page);

	if (!pages)
		return -ENOMEM;
	pages->cursor.record.cpu = cpu;
	pages->next = together.at;
	pages->end = span_end(together);
	pages->stray = stray;
	pages->page_size = recording->header->page_size;
	pages->long_size = recording->long_size;
	next_page(&pages->cursor);
	return 0;
}

static int add_finished(struct recording *recording)
{
	const struct header *header = recording->header;
	const char *entry = header->cpu_table.at;
	struct span file = recording->file;
	u64 unclaimed = file.len;
	int err = 0;

	for (int cpu = 0; cpu < (int)header->nr_cpus && !err; cpu++, entry += 2 * sizeof(u64)) {
		u64 offset = MIN(read_number(entry), file.len), size = read_number(entry + sizeof(u64));
		u64 kept = MIN(size, (file.len - offset) / header->page_size * header->page_size);

		if (kept > unclaimed || size % header->page_size)
			return -EBADMSG;
		unclaimed -= kept;
		if (kept < size)
			recording->cut = "this recording is cut, and was read up to its last whole page; each CPU's events lie together, so some CPUs may lack all of theirs";
		err = add_cursor(recording, cpu, (struct span){ file.at + offset, kept }, NULL);
	}
	return err;
}

static int compare_strays(const void *left, const void *right)
{
	const struct stray *a = left, *b = right;

	return COMPARE(a->cpu, b->cpu) ?: COMPARE(a->time, b->time) ?: COMPARE(a->page, b->page);
}

/* A recorder that was killed as it sorted the file has left some pages in two places. */
static int drop_copies(struct recording *recording)
{
	struct stray *stray, *to = recording->strays.items;
	size_t size = recording->header->page_size;
	struct map seen = {};
	int err = 0;

	array_for_each(stray, &recording->strays) {
		const struct stray *last = to > (struct stray *)recording->strays.items ? to - 1 : NULL;

		/* Only pages of one time can be copies, and few share a time. */
		if (!last || last->time != stray->time) {
			map_free(&seen);
		} else {
			if (!map_get(&seen, last->page, size, 0, 0))
				err = -ENOMEM;
			if (map_find(&seen, stray->page, size))
				continue;
		}
		*to++ = *stray;
	}
	map_free(&seen);
	recording->strays.count = to - (struct stray *)recording->strays.items;
	return err;
}

static int find_strays(struct recording *recording)
{
	const struct header *header = recording->header;
	struct span file = recording->file;
	size_t size = header->page_size;

	for (size_t at = roundup(span_end(header->cpu_table) - file.at, size); at + size <= file.len; at += size) {
		struct page_stamp stamp;
		struct stray *stray;

		memcpy(&stamp, file.at + at + PAGE_STAMP_OFFSET, sizeof(stamp));
		if (stamp.magic != PAGE_STAMP_MAGIC || stamp.cpu >= header->nr_cpus)
			continue;
		stray = array_add(&recording->strays, sizeof(*stray));
		if (!stray)
			return -ENOMEM;
		*stray = (struct stray){ file.at + at, read_number(file.at + at), stamp.cpu };
	}
	array_sort(&recording->strays, sizeof(struct stray), compare_strays);
	return drop_copies(recording) ?: array_add(&recording->strays, sizeof(struct stray)) ? 0 : -ENOMEM;
}

static int add_unfinished(struct recording *recording)
{
	int err = find_strays(recording), cpu = NO_CPU;

	recording->cut = "this recording is cut: its recorder was killed, or is still running; it was read up to each CPU's last whole page";
	for (const struct stray *stray = recording->strays.items; !err && stray->page; stray++) {
		if (stray->cpu != cpu)
			err = add_cursor(recording, stray->cpu, span_of(""), stray);
		cpu = stray->cpu;
	}
	return err;
}

static int add_cursors(struct recording *recording, size_t long_size)
{
	const struct header *header = recording->header;

	if (header->nr_cpus > MAX_CPUS || header->page_size < 2 * sizeof(u64))
		return -EBADMSG;
	recording->long_size = long_size;
	return span_has(header->notes, UNFINISHED_NOTE) ? add_unfinished(recording) : add_finished(recording);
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
	struct recording recording = { .file = file, .header = header };
	int err;

	if (!tep)
		return -ENOMEM;
	tep_set_loglevel(TEP_LOG_NONE);
	err = read_formats(tep, header) ?: add_cursors(&recording, tep_get_long_size(tep)) ?:
	      records_read(reader, tep, CLOCK_NS, &recording.cursors);
	if (recording.cut) {
		reader->result->why_cut = recording.cut;
		reader->fruitful = true;
		losses_add(reader->losses, &(struct losses){ .gaps = 1 });
	}
	pages_free_cursors(&recording.cursors);
	free(recording.strays.items);
	tep_free(tep);
	return err;
}
