// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/header.h"
#include "trace/abi.h"

#define MAX_ITEMS (1 << 17)	/* events and options, in all */

struct skimmer {
	struct span rest;
	int items;
	bool big_endian;
	bool lost;	/* from then on, all that is read is 0 */
	bool foreign;	/* it has something that we do not write */
};

static struct span take_bytes(struct skimmer *file, u64 size)
{
	struct span bytes = { file->rest.at, 0 };

	file->lost |= size > file->rest.len;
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

static bool take_name(struct skimmer *file, const char *wanted)
{
	struct span name = take_bytes(file, strnlen(file->rest.at, file->rest.len) + 1);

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

static void take_options(struct skimmer *file, struct header *header)
{
	expect_name(file, "options  ");
	for (u64 id; (id = take_number(file, sizeof(__u16))) && goes_on(file);) {
		struct span option = take_block(file, sizeof(u32));

		if (id == WC_TRACEDAT_NOTES && !header->notes.at)
			header->notes = option;
		else
			file->foreign |= id != WC_TRACEDAT_CLOCK;
	}
}

bool header_read(struct header *header, struct span bytes)
{
	struct skimmer file = { .rest = bytes };

	*header = (struct header){};
	expect_name(&file, "\x17\x08\x44tracing6");
	file.big_endian = take_number(&file, 1);
	file.foreign = file.big_endian || __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
	header->long_size = (int)take_number(&file, 1);
	header->page_size = take_number(&file, sizeof(u32));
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
	take_options(&file, header);
	expect_name(&file, "flyrecord");
	header->cpu_table = take_bytes(&file, (u64)header->nr_cpus * 2 * sizeof(u64));

	header->is_ours = header->nr_formats && !file.foreign && (header->notes.at || file.lost);
	return !header->is_ours || !file.lost;
}
