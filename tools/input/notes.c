// SPDX-License-Identifier: GPL-2.0-or-later
/* libtracecmd gives no access to a file's options, so this steps over the sections before them. */
#include <unistd.h>

#include "input/notes.h"
#include "input/snapshot.h"
#include "trace/abi.h"

#define MAX_NOTES_BYTES	(1 << 20)
#define MAX_NAME_BYTES	256
#define MAX_ITEMS	(1 << 17)	/* events and options, in all */

struct skimmer {
	int fd;
	u64 at;
	int items;
	bool big_endian;
	bool lost;	/* from then on, all that is read is 0 */
};

static u64 take_number(struct skimmer *file, size_t size)
{
	u8 bytes[sizeof(u64)];
	u64 number = 0;

	file->lost = file->lost || pread(file->fd, bytes, size, (off_t)file->at) != (ssize_t)size;
	file->at += size;
	for (size_t i = 0; i < size && !file->lost; i++)
		number = number << 8 | bytes[file->big_endian ? i : size - 1 - i];
	return number;
}

/* With @wanted NULL, any name will do. */
static void take_name(struct skimmer *file, const char *wanted)
{
	char name[MAX_NAME_BYTES] = "";

	file->lost = file->lost || pread(file->fd, name, sizeof(name) - 1, (off_t)file->at) <= 0 ||
		     (wanted && strcmp(name, wanted));
	file->at += strlen(name) + 1;
}

static bool goes_on(struct skimmer *file)
{
	file->lost |= ++file->items > MAX_ITEMS;
	return !file->lost;
}

static void skip_block(struct skimmer *file, size_t size_bytes)
{
	u64 size = take_number(file, size_bytes);

	file->at += size;
}

static void skip_formats(struct skimmer *file)
{
	for (u64 count = take_number(file, sizeof(u32)); count && goes_on(file); count--)
		skip_block(file, sizeof(u64));
}

static void skip_to_options(struct skimmer *file)
{
	take_name(file, "\x17\x08\x44tracing6");
	file->big_endian = take_number(file, 1);
	file->at += 1 + sizeof(u32);	/* the sizes of a long and of a page */
	take_name(file, "header_page");
	skip_block(file, sizeof(u64));
	take_name(file, "header_event");
	skip_block(file, sizeof(u64));
	skip_formats(file);
	for (u64 systems = take_number(file, sizeof(u32)); systems && goes_on(file); systems--) {
		take_name(file, NULL);
		skip_formats(file);
	}
	skip_block(file, sizeof(u32));	/* kallsyms */
	skip_block(file, sizeof(u32));	/* printk formats */
	skip_block(file, sizeof(u64));	/* tasks */
	file->at += sizeof(u32);	/* the number of CPUs */
	take_name(file, "options  ");
}

static int read_option(struct reader *reader, const struct skimmer *file, size_t size)
{
	char *text = calloc(1, size + 1), *rest = text;
	int err = text ? 0 : -ENOMEM;

	if (!err && pread(file->fd, text, size, (off_t)file->at) < 0)
		err = -errno;
	for (char *line; !err && (line = strsep(&rest, "\n"));) {
		err = snapshot_read_comment(reader, line, strchr(line, '\0'));
		if (err == -EBADMSG) {
			reader_unread(reader, 0);
			err = 0;
		}
	}
	free(text);
	return err;
}

int notes_read(struct reader *reader, int fd)
{
	struct skimmer file = { .fd = fd };
	int err = 0;

	skip_to_options(&file);
	for (u64 id; !err && (id = take_number(&file, sizeof(__u16))) && goes_on(&file);) {
		u64 size = take_number(&file, sizeof(u32));

		if (id == WC_TRACEDAT_NOTES && size <= MAX_NOTES_BYTES)
			err = read_option(reader, &file, size);
		file.at += size;
	}
	return err;
}
