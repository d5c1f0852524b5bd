// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/header.h"
#include "trace/abi.h"

#define MAX_ITEMS (1 << 17)	/* events and options, in all */
#define MAGIC "\x17\x08\x44tracing"
#define V7_OPTION_BUFFER 3

struct skimmer {
	struct span rest;
	int items;
	bool big_endian;
	bool lost;	/* set on malformed input; every later read gives 0 */
	bool ran_out;	/* and the first thing wrong was that the file ended */
	bool foreign;	/* the file has a part that "whocalled record" never writes */
};

static struct span take_bytes(struct skimmer *file, u64 size)
{
	struct span bytes = { file->rest.at, 0 };

	file->ran_out |= !file->lost && size > file->rest.len;
	file->lost |= file->ran_out;
	if (!file->lost) {
		bytes.len = size;
		file->rest = (struct span){ bytes.at + size, file->rest.len - size };
	}
	return bytes;
}

static u64 take_number(struct skimmer *file, size_t size)
{
	struct span bytes = take_bytes(file, size);
	u64 number = 0;

	for (size_t i = 0; i < bytes.len; i++)
		number = number << 8 | (u8)bytes.at[file->big_endian ? i : size - 1 - i];
	return number;
}

/* The result includes the string's NUL. */
static struct span take_string(struct skimmer *file)
{
	return take_bytes(file, strnlen(file->rest.at, file->rest.len) + 1);
}

static bool take_name(struct skimmer *file, const char *wanted)
{
	struct span name = take_string(file);

	return name.len && !strcmp(name.at, wanted);
}

static void expect_name(struct skimmer *file, const char *wanted)
{
	if (!take_name(file, wanted))
		file->lost = true;
}

static struct span take_block(struct skimmer *file, size_t size_bytes)
{
	return take_bytes(file, take_number(file, size_bytes));
}

static bool goes_on(struct skimmer *file)
{
	file->lost |= ++file->items > MAX_ITEMS;
	return !file->lost;
}

static void take_formats(struct skimmer *file, struct header *header, bool of_our_system)
{
	for (u64 count = take_number(file, sizeof(u32)); count && goes_on(file); count--) {
		struct span format = take_block(file, sizeof(u64));

		if (of_our_system && header->nr_formats < HEADER_MAX_FORMATS)
			header->formats[header->nr_formats++] = format;
		else
			file->foreign = true;
	}
}

/* Returns whether the text of trace_clock follows the table of CPUs. */
static bool take_options(struct skimmer *file, struct header *header)
{
	bool has_clock = false;

	expect_name(file, "options  ");
	for (u64 id; (id = take_number(file, sizeof(__u16))) && goes_on(file);) {
		struct span option = take_block(file, sizeof(u32));

		has_clock |= id == WC_TRACEDAT_CLOCK;
		if (id == WC_TRACEDAT_NOTES && !header->notes.at)
			header->notes = option;
		else
			file->foreign |= id != WC_TRACEDAT_CLOCK;
	}
	return has_clock;
}

/* The clock in use is the one in brackets, as in "local [boot] x86-tsc". */
static struct span clock_in_use(struct span text)
{
	const char *open = memchr(text.at, '[', text.len);
	const char *close = open ? memchr(open, ']', span_end(text) - open) : NULL;

	return close ? span_between(open + 1, close) : (struct span){};
}

/*
 * Version 7 has a chain of option sections, each of which ends with the offset of the next.
 * Takes our notes, and the clock of the last buffer. @file is just past the page size.
 */
static void take_v7_options(struct skimmer *file, struct header *header, struct span bytes)
{
	take_string(file);	/* the name of the compression */
	take_string(file);	/* the version of the compression */
	for (u64 offset; (offset = take_number(file, sizeof(u64))) && goes_on(file);) {
		file->rest = bytes;
		take_bytes(file, offset);
		take_bytes(file, 2 * sizeof(u64));	/* the section's header */
		for (u64 id; (id = take_number(file, sizeof(__u16))) && goes_on(file);) {
			struct skimmer option = { .rest = take_block(file, sizeof(u32)) };

			if (id == WC_TRACEDAT_NOTES && !header->notes.at)
				header->notes = option.rest;
			if (id != V7_OPTION_BUFFER)
				continue;
			take_bytes(&option, sizeof(u64));	/* the offset of the buffer's data */
			take_string(&option);			/* the buffer's name */
			header->clock = take_string(&option);
			header->clock.len -= !!header->clock.len;
		}
		take_number(file, sizeof(u32));	/* the size of the offset that follows */
	}
}

bool header_read(struct header *header, struct span bytes)
{
	struct skimmer file = { .rest = bytes };
	struct skimmer peek = file;
	bool is_v7 = take_name(&peek, MAGIC "7"), has_clock;

	*header = (struct header){};
	expect_name(&file, is_v7 ? MAGIC "7" : MAGIC "6");
	file.big_endian = take_number(&file, 1);
	file.foreign = file.big_endian || __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
	header->long_size = (int)take_number(&file, 1);
	header->page_size = take_number(&file, sizeof(u32));
	if (is_v7) {
		take_v7_options(&file, header, bytes);
		return true;
	}

	expect_name(&file, "header_page");
	header->page_format = take_block(&file, sizeof(u64));
	expect_name(&file, "header_event");
	take_block(&file, sizeof(u64));
	take_formats(&file, header, false);
	for (u64 systems = take_number(&file, sizeof(u32)); systems && goes_on(&file); systems--)
		take_formats(&file, header, take_name(&file, WC_NAME));
	file.foreign |= take_block(&file, sizeof(u32)).len;	/* kallsyms */
	file.foreign |= take_block(&file, sizeof(u32)).len;	/* printk formats */
	header->tasks = take_block(&file, sizeof(u64));
	header->nr_cpus = take_number(&file, sizeof(u32));
	has_clock = take_options(&file, header);
	expect_name(&file, "flyrecord");
	header->cpu_table = take_bytes(&file, (u64)header->nr_cpus * 2 * sizeof(u64));
	/* Read through a copy, as a damaged clock does not make the file unreadable. */
	peek = file;
	if (has_clock)
		header->clock = clock_in_use(take_block(&peek, sizeof(u64)));

	header->is_ours = header->nr_formats && !file.foreign && (header->notes.at || file.lost);
	return !file.ran_out && (!header->is_ours || !file.lost);
}
