// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * libtracecmd allocates each record that it returns, which costs more than all the rest
 * of a report. So we ask it only for the first record of each page, and walk the page
 * ourselves. That relies on three things that the library does not promise:
 *
 * - a record's data points into its whole page, which stays until the record is freed;
 * - a record's offset, modulo PAGE_GRAIN, is its place in that page;
 * - tracecmd_read_at() on the unused end of a page returns the next page's first record.
 *
 * They hold in the versions that can_read_by_page() accepts. Any other version is asked
 * for every record.
 */
#include "input/libtracecmd.h"

#ifndef HAVE_HOST_LIBS

int libtracecmd_read(struct reader *reader, int fd __maybe_unused, struct span clock __maybe_unused)
{
	return fail(reader->error, -ENOTSUP,
		    "this static build reads a trace.dat only if '" WC_NAME " record' wrote it; on the host, run: " WC_NAME " report %s",
		    reader->name);
}

#else

#include <dlfcn.h>
#include <kbuffer.h>
#include <limits.h>
#include <stdio.h>
#include <trace-cmd.h>

#include "input/pages.h"
#include "input/records.h"

/* The size of a page is a multiple of this. */
#define PAGE_GRAIN 4096

/*
 * The library returns NULL both for a damaged page and at the end, so try this many further
 * pages.
 */
#define MAX_DAMAGED_RUN 64

/* Before widening this range, read get_page() and tracecmd_peek_data() in trace-input.c. */
#define OLDEST_CHECKED "1.3.1"
#define NEWEST_CHECKED "1.5.5"

/* A cursor whose pages belong to the library. */
struct borrower {
	struct cursor cursor;		/* must be first, for casts from struct cursor */
	struct tracecmd_input *buffer;
	struct kbuffer *kbuffer;
	struct tep_record *lent;	/* holding this record keeps its page in memory */
	u64 next_page;
	size_t long_size;		/* of the kernel that wrote the pages */
	bool stopped_early;		/* reading record by record met a damaged page */
};

/* The library has no call that gives its version, so take that from the name of its file. */
static bool can_read_by_page(void)
{
	char path[PATH_MAX];
	const char *version;
	Dl_info library;

	if (!dladdr(dlsym(RTLD_DEFAULT, "tracecmd_read_data"), &library) ||
	    !realpath(library.dli_fname, path))
		return false;
	version = strrchr(path, '/');
	return take(&version, "/libtracecmd.so.") && !version[strspn(version, "0123456789.")] &&
	       strverscmp(version, OLDEST_CHECKED) >= 0 && strverscmp(version, NEWEST_CHECKED) <= 0;
}

static void borrow(struct borrower *borrower, struct tep_record *record)
{
	tracecmd_free_record(borrower->lent);
	borrower->lent = record;
	if (record)
		borrower->cursor.record = *record;
	else
		borrower->cursor.record.data = NULL;
}

/*
 * Starts to walk the page of borrower->lent. Returns false if our parse of its first record
 * differs from the library's, as when the library converts timestamps.
 */
static bool load_page(struct borrower *borrower)
{
	const struct tep_record *first = borrower->lent;
	u64 within = first->offset % PAGE_GRAIN, used, time;
	char *page = (char *)first->data - (first->record_size - first->size) - within;
	struct kbuffer *kbuffer = borrower->kbuffer;

	if (kbuffer_load_subbuffer(kbuffer, page))
		return false;
	/* Not kbuffer_start_of_data(), which in some versions skips a leading time extension. */
	used = sizeof(u64) + borrower->long_size + kbuffer_subbuffer_size(kbuffer);
	borrower->cursor.page_end = page + used;
	pages_prefetch(page, page + used);
	borrower->next_page = first->offset - within + roundup(used, PAGE_GRAIN);
	if (kbuffer_read_event(kbuffer, &time) != first->data || time != first->ts ||
	    first->size < 0 || first->size > page + used - (char *)first->data)
		return false;
	/* The library overlooks the mark of loss on a page that begins with a time extension. */
	borrower->cursor.record.missed_events = pages_missed_events(page, borrower->long_size);
	return true;
}

static void next_page(struct cursor *cursor)
{
	struct borrower *borrower = (struct borrower *)cursor;
	int cpu = cursor->record.cpu;

	for (int tries = 0; tries < MAX_DAMAGED_RUN; tries++, borrower->next_page += PAGE_GRAIN) {
		u64 offset = borrower->next_page;

		borrow(borrower, tracecmd_read_at(borrower->buffer, offset, NULL));
		if (!borrower->lent)
			continue;
		if (borrower->lent->cpu != cpu || borrower->lent->offset < offset)
			break;
		if (load_page(borrower)) {
			cursor->damaged += tries;
			return;
		}
		borrower->next_page = offset;
	}
	borrow(borrower, NULL);
}

static void next_record(struct cursor *cursor)
{
	struct borrower *borrower = (struct borrower *)cursor;

	borrow(borrower, tracecmd_read_data(borrower->buffer, cursor->record.cpu));
	if (borrower->lent)
		return;
	/* NULL means the end or a damaged page. Only after a damaged page do more records come. */
	borrow(borrower, tracecmd_read_data(borrower->buffer, cursor->record.cpu));
	borrower->stopped_early = borrower->lent;
	borrow(borrower, NULL);
}

static int add_cursors(struct array *cursors, struct tracecmd_input *buffer)
{
	struct tep_handle *tep = tracecmd_get_tep(buffer);
	size_t first = cursors->count, long_size = tep_get_header_page_size(tep);
	bool by_page = can_read_by_page() && !tep_is_file_bigendian(tep) && !tep_is_bigendian() &&
		       (long_size == sizeof(u32) || long_size == sizeof(u64));

	for (int cpu = 0; cpu < MIN(tep_get_cpus(tep), MAX_CPUS); cpu++) {
		struct borrower *borrower = pages_add_cursor(cursors, sizeof(*borrower), next_page);

		if (!borrower)
			return -ENOMEM;
		borrower->buffer = buffer;
		borrower->long_size = long_size;
		borrower->kbuffer = tep_kbuffer(tep);
		borrow(borrower, tracecmd_read_data(buffer, cpu));
		by_page = by_page && borrower->kbuffer && (!borrower->lent || load_page(borrower));
	}

	/*
	 * tracecmd_read_at() moves the library's read positions, so all CPUs must be read the
	 * same way.
	 */
	for (size_t i = first; i < cursors->count && !by_page; i++) {
		struct cursor *cursor = ((struct cursor **)cursors->items)[i];

		cursor->page_end = NULL;
		cursor->refill = next_record;
	}
	return 0;
}

static enum clock clock_named(struct span name)
{
	static const char *const ticking[] = { "x86-tsc", "counter", "uptime", "ppc-tb" };

	for (size_t i = 0; name.len && i < ARRAY_SIZE(ticking); i++)
		if (span_is(name, ticking[i]))
			return CLOCK_TICKS;
	return CLOCK_NS;
}

static int read_buffers(struct reader *reader, struct tracecmd_input **buffers, int count,
			enum clock clock)
{
	struct array cursors = {};
	struct borrower **item;
	int err = 0;

	for (int i = 0; i < count; i++)
		err = err ?: add_cursors(&cursors, buffers[i]);
	err = err ?: records_read(reader, tracecmd_get_tep(buffers[0]), clock, &cursors);
	array_for_each(item, &cursors) {
		if ((*item)->stopped_early)
			err = err ?: -EBADMSG;
		borrow(*item, NULL);
		kbuffer_free((*item)->kbuffer);
	}
	pages_free_cursors(&cursors);
	return err;
}

/* Reads the top buffer and every instance's together. */
static int read_handle(struct reader *reader, struct tracecmd_input *top, enum clock clock)
{
	int err, count = 1, nr_instances = tracecmd_buffer_instances(top);
	struct tracecmd_input **buffers = calloc(1 + nr_instances, sizeof(void *));
	bool whole = true;

	if (!buffers)
		return -ENOMEM;
	buffers[0] = top;
	for (int i = 0; i < nr_instances && whole; i++) {
		buffers[count] = tracecmd_buffer_instance_handle(top, i);
		whole = buffers[count];
		count += whole;
	}

	err = whole ? read_buffers(reader, buffers, count, clock) : -EBADMSG;

	while (--count)
		tracecmd_close(buffers[count]);
	free(buffers);
	return err;
}

int libtracecmd_read(struct reader *reader, int fd, struct span clock)
{
	struct tracecmd_input *handle;
	char path[32];
	int err;

	tracecmd_set_loglevel(TEP_LOG_NONE);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	handle = tracecmd_open_head(path, TRACECMD_FL_LOAD_NO_PLUGINS);
	/* libtracecmd crashes if it closes a handle whose data was cut, as tracecmd_open() would. */
	if (!handle || tracecmd_init_data(handle) < 0)
		return -EBADMSG;
	err = read_handle(reader, handle, clock_named(clock));
	tracecmd_close(handle);
	return err;
}

#endif /* HAVE_HOST_LIBS */
