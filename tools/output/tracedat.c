// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>
#include <unistd.h>

#include "output/tracedat.h"
#include "trace/abi.h"
#include "util/ring_page.h"

#define OPTION_DONE	0
#define HEADER		(-1)
#define IN_PLACE	SIZE_MAX

struct page_slot {
	int owner;	/* a CPU, or HEADER */
	u32 events;
};

static int transfer(const struct tracedat *file, bool writes, void *bytes, size_t len, size_t slot)
{
	off_t at = (off_t)slot * (off_t)file->page_size;

	for (size_t done = 0; done < len;) {
		char *from = (char *)bytes + done;
		ssize_t part = writes ? pwrite(file->fd, from, len - done, at + done) :
					pread(file->fd, from, len - done, at + done);

		if (part <= 0 && (!part || errno != EINTR))
			return part ? -errno : -EIO;
		done += MAX(part, 0);
	}
	return 0;
}

static int add_slot(struct tracedat *file, int cpu, void *page, u32 events)
{
	int err = transfer(file, true, page, file->page_size, file->slots.count);
	struct page_slot *slot = err ? NULL : array_add(&file->slots, sizeof(*slot));

	if (!slot)
		return err ?: -ENOMEM;
	*slot = (struct page_slot){ cpu, events };
	file->events += events;
	file->header_slots += cpu == HEADER;
	return 0;
}

int tracedat_add_page(struct tracedat *file, int cpu, void *page, u32 events)
{
	struct page_stamp stamp = { cpu, PAGE_STAMP_MAGIC };

	if (file->long_size == sizeof(u64) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
		memcpy((char *)page + PAGE_STAMP_OFFSET, &stamp, sizeof(stamp));
	return add_slot(file, cpu, page, events);
}

#define put_number(out, type, number) fwrite(&(type) { number }, sizeof(type), 1, out)

static void put_name(FILE *out, const char *name)
{
	fwrite(name, strlen(name) + 1, 1, out);
}

static void put_text(FILE *out, const char *text)
{
	put_number(out, u64, strlen(text));
	fputs(text, out);
}

/*
 * @starts has each CPU's first slot, and then the end of the file. With NULL, no CPU has
 * pages.
 */
static void put_header(FILE *out, const struct tracedat *file, const size_t *starts)
{
	put_name(out, "\x17\x08\x44tracing6");
	fputc(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__, out);
	fputc(file->long_size, out);
	put_number(out, u32, file->page_size);
	put_name(out, "header_page");
	put_text(out, file->header_page);
	put_name(out, "header_event");
	put_text(out, file->header_event);

	put_number(out, u32, 0);	/* ftrace's own events */
	put_number(out, u32, 1);	/* systems */
	put_name(out, WC_NAME);
	put_number(out, u32, ARRAY_SIZE(file->formats));
	for (size_t i = 0; i < ARRAY_SIZE(file->formats); i++)
		put_text(out, file->formats[i]);
	put_number(out, u32, 0);	/* kallsyms: our events carry their names */
	put_number(out, u32, 0);	/* printk formats */
	put_text(out, file->tasks ?: "");
	put_number(out, u32, file->nr_cpus);

	put_name(out, "options  ");
	put_number(out, __u16, WC_TRACEDAT_NOTES);
	put_number(out, u32, strlen(file->notes) + 1);
	put_name(out, file->notes);
	put_number(out, __u16, WC_TRACEDAT_CLOCK);
	put_number(out, u32, 0);
	put_number(out, __u16, OPTION_DONE);

	put_name(out, "flyrecord");
	for (int cpu = 0; cpu < file->nr_cpus; cpu++) {
		put_number(out, u64, starts ? (u64)starts[cpu] * file->page_size : 0);
		put_number(out, u64, starts ? (u64)(starts[cpu + 1] - starts[cpu]) * file->page_size : 0);
	}
	put_text(out, file->clock);
}

/* *@bytes must be freed, even if this fails. With @starts, it fills all the header's slots. */
static int render(const struct tracedat *file, const size_t *starts, char **bytes, size_t *len)
{
	FILE *out = open_memstream(bytes, len);

	if (!out)
		return -ENOMEM;
	put_header(out, file, starts);
	for (size_t at = ftell(out); starts && at < file->header_slots * file->page_size; at++)
		fputc(0, out);
	return fclose(out) ? -ENOMEM : 0;
}

/* Discards the newest page of events, to make room for the header on a full disk. */
static bool drop_page(struct tracedat *file)
{
	struct page_slot *slots = file->slots.items;

	for (size_t i = file->slots.count; i--;) {
		if (slots[i].owner == HEADER)
			continue;
		file->events -= slots[i].events;
		file->header_slots++;
		slots[i] = (struct page_slot){ HEADER, 0 };
		return true;
	}
	return false;
}

static int make_header_room(struct tracedat *file, size_t spare)
{
	char *blank = calloc(1, file->page_size), *bytes = NULL;
	size_t len = 0;
	int err = blank ? render(file, NULL, &bytes, &len) : -ENOMEM;

	while (!err && file->header_slots * file->page_size < len + spare) {
		err = add_slot(file, HEADER, blank, 0);
		if (err && drop_page(file)) {
			file->dropped_for = err;
			err = 0;
		}
	}
	free(bytes);
	free(blank);
	return err;
}

/* Returns how many bytes too long the header is, 0 once it is written, or a negative errno. */
static ssize_t write_draft(const struct tracedat *draft)
{
	size_t room = draft->header_slots * draft->page_size, len = 0;
	char *bytes = NULL;
	ssize_t err = render(draft, NULL, &bytes, &len);

	err = err ?: len > room ? (ssize_t)(len - room) : transfer(draft, true, bytes, len, 0);
	free(bytes);
	return err;
}

int tracedat_update(struct tracedat *file)
{
	struct tracedat draft = *file;
	ssize_t excess, kept;
	const char *last;

	if (asprintf(&draft.notes, UNFINISHED_NOTE "%s", file->notes) < 0)
		return -ENOMEM;
	excess = write_draft(&draft);
	kept = excess > 0 && file->tasks ? (ssize_t)strlen(file->tasks) - excess : 0;
	last = kept > 0 ? memrchr(file->tasks, '\n', kept) : NULL;
	if (last) {
		draft.tasks = strndup(file->tasks, last + 1 - file->tasks);
		write_draft(&draft);
		free(draft.tasks);
	}
	free(draft.notes);
	return excess > 0 ? -E2BIG : (int)excess;
}

int tracedat_begin(struct tracedat *file)
{
	return make_header_room(file, file->page_size) ?: tracedat_update(file);
}

static bool is_opening(const struct tracedat *file, size_t slot)
{
	return slot < file->opening_slots && !((const struct page_slot *)file->slots.items)[slot].events;
}

/*
 * A counting sort, which keeps each CPU's pages in order, but puts those of the opening list
 * first. The header's slots hold nothing yet.
 */
static void plan(const struct tracedat *file, size_t *starts, size_t *homes)
{
	const struct page_slot *slots = file->slots.items;

	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 0; i < file->slots.count; i++)
			if (is_opening(file, i) == !pass)
				homes[i] = slots[i].owner == HEADER ? IN_PLACE : starts[slots[i].owner + 1]++;
	starts[0] = file->header_slots;
	for (int cpu = 0; cpu < file->nr_cpus; cpu++)
		starts[cpu + 1] += starts[cpu];
	for (size_t i = 0; i < file->slots.count; i++)
		if (slots[i].owner != HEADER)
			homes[i] += starts[slots[i].owner];
}

/* Moves the page at @from to its slot in @homes, then the page that it displaced, and so on. */
static int move_chain(const struct tracedat *file, size_t *homes, size_t from, char *pages)
{
	char *held = pages, *next = pages + file->page_size;
	int err = transfer(file, false, held, file->page_size, from);
	size_t to = homes[from];

	homes[from] = IN_PLACE;
	while (!err && to != IN_PLACE) {
		size_t onward = homes[to];
		char *emptied = held;

		if (onward != IN_PLACE)
			err = transfer(file, false, next, file->page_size, to);
		err = err ?: transfer(file, true, held, file->page_size, to);
		homes[to] = IN_PLACE;
		held = next;
		next = emptied;
		to = onward;
	}
	return err;
}

static int sort_pages(const struct tracedat *file, size_t *starts)
{
	size_t *homes = calloc(file->slots.count, sizeof(*homes));
	char *pages = malloc(2 * file->page_size);
	int err = homes && pages ? 0 : -ENOMEM;

	if (!err)
		plan(file, starts, homes);
	for (size_t i = 0; i < file->slots.count && !err; i++)
		if (homes[i] != IN_PLACE && homes[i] != i)
			err = move_chain(file, homes, i, pages);
	free(homes);
	free(pages);
	return err;
}

int tracedat_finish(struct tracedat *file)
{
	size_t *starts = calloc(file->nr_cpus + 1, sizeof(*starts)), len = 0;
	char *header = NULL;
	int err = starts ? make_header_room(file, 0) : -ENOMEM;

	/* A write that failed may have left part of a page. */
	if (!err && ftruncate(file->fd, tracedat_size(file)))
		err = -errno;
	err = err ?: sort_pages(file, starts) ?: render(file, starts, &header, &len) ?:
	      transfer(file, true, header, len, 0);
	free(header);
	free(starts);
	return err;
}

void tracedat_free(struct tracedat *file)
{
	free(file->header_page);
	free(file->header_event);
	for (size_t i = 0; i < ARRAY_SIZE(file->formats); i++)
		free(file->formats[i]);
	free(file->clock);
	free(file->tasks);
	free(file->notes);
	free(file->slots.items);
}
