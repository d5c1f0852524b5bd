// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The library allocates each record that it hands out, which costs more than all
 * the rest of a report. So it is asked only for the first record of each page.
 */
#include "input/libtracecmd.h"

#ifndef HAVE_HOST_LIBS

int libtracecmd_read(struct reader *reader, int fd __maybe_unused)
{
	return fail(reader->error, -ENOTSUP,
		    "this static build reads a trace.dat only if '" WC_NAME " record' wrote it; on the host, run: " WC_NAME " report %s",
		    reader->name);
}

#else

#include <dlfcn.h>
#include <kbuffer.h>
#include <stdio.h>
#include <trace-cmd.h>

#include "input/pages.h"
#include "input/records.h"

/* Pages are a multiple of this. Asked for a page's unused end, the library gives the next page. */
#define PAGE_GRAIN 4096

/* The library gives no record for a damaged page, as at the end. So many are tried past it. */
#define MAX_DAMAGED_RUN 64

struct borrower {
	struct cursor cursor;		/* first, so that a pointer to it is one to this */
	struct tracecmd_input *buffer;
	struct kbuffer *kbuffer;
	struct tep_record *lent;	/* the library's, which keeps its page in memory */
	u64 next_page;
};

static void borrow(struct borrower *borrower, struct tep_record *record)
{
	tracecmd_free_record(borrower->lent);
	borrower->lent = record;
	if (record)
		borrower->cursor.record = *record;
	else
		borrower->cursor.record.data = NULL;
}

/* Fails if the kbuffer does not see what the library does, as when that converts timestamps. */
static bool load_page(struct borrower *borrower)
{
	const struct tep_record *first = borrower->lent;
	u64 within = first->offset % PAGE_GRAIN, used, time;
	char *page = (char *)first->data - (first->record_size - first->size) - within;
	struct kbuffer *kbuffer = borrower->kbuffer;

	if (kbuffer_load_subbuffer(kbuffer, page))
		return false;
	used = kbuffer_start_of_data(kbuffer) + kbuffer_subbuffer_size(kbuffer);
	borrower->cursor.page_end = page + used;
	pages_prefetch(page, page + used);
	borrower->next_page = first->offset - within + roundup(used, PAGE_GRAIN);
	return kbuffer_read_event(kbuffer, &time) == first->data && time == first->ts &&
	       first->size >= 0 && first->size <= page + used - (char *)first->data;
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
}

static int add_cursors(struct array *cursors, struct tracecmd_input *buffer)
{
	struct tep_handle *tep = tracecmd_get_tep(buffer);
	size_t first = cursors->count;
	bool by_page = !tep_is_file_bigendian(tep) && !tep_is_bigendian();

	for (int cpu = 0; cpu < MIN(tep_get_cpus(tep), MAX_CPUS); cpu++) {
		struct borrower *borrower = pages_add_cursor(cursors, sizeof(*borrower), next_page);

		if (!borrower)
			return -ENOMEM;
		borrower->buffer = buffer;
		borrower->kbuffer = tep_kbuffer(tep);
		borrow(borrower, tracecmd_read_data(buffer, cpu));
		by_page = by_page && borrower->kbuffer && (!borrower->lent || load_page(borrower));
	}

	/* Reading by page moves the library's own places, so a buffer cannot mix the two ways. */
	for (size_t i = first; i < cursors->count && !by_page; i++) {
		struct cursor *cursor = ((struct cursor **)cursors->items)[i];

		cursor->page_end = NULL;
		cursor->refill = next_record;
	}
	return 0;
}

static enum clock clock_of(struct tracecmd_input *handle)
{
	static const char *const ticking[] = { "x86-tsc", "counter", "uptime", "ppc-tb" };
	/* It is exported, but not in the library's header, so it may be missing. */
	const char *(*get)(struct tracecmd_input *of) = dlsym(RTLD_DEFAULT, "tracecmd_get_trace_clock");
	const char *name = get ? get(handle) : NULL;

	for (size_t i = 0; name && i < ARRAY_SIZE(ticking); i++)
		if (!strcmp(name, ticking[i]))
			return CLOCK_TICKS;
	return CLOCK_NS;
}

static int read_buffers(struct reader *reader, struct tracecmd_input **buffers, int count)
{
	struct array cursors = {};
	struct borrower **item;
	int err = 0;

	for (int i = 0; i < count; i++)
		err = err ?: add_cursors(&cursors, buffers[i]);
	err = err ?: records_read(reader, tracecmd_get_tep(buffers[0]), clock_of(buffers[count - 1]),
				  &cursors);
	array_for_each(item, &cursors) {
		borrow(*item, NULL);
		kbuffer_free((*item)->kbuffer);
	}
	pages_free_cursors(&cursors);
	return err;
}

/* Reads the top buffer and every instance's together. */
static int read_handle(struct reader *reader, struct tracecmd_input *top)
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

	err = whole ? read_buffers(reader, buffers, count) : -EBADMSG;

	while (--count)
		tracecmd_close(buffers[count]);
	free(buffers);
	return err;
}

int libtracecmd_read(struct reader *reader, int fd)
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
	err = read_handle(reader, handle);
	tracecmd_close(handle);
	return err;
}

#endif /* HAVE_HOST_LIBS */
