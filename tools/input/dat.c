// SPDX-License-Identifier: GPL-2.0-or-later
#include <sys/mman.h>
#include <unistd.h>

#include "input/dat.h"
#include "input/libtracecmd.h"
#include "input/recording.h"
#include "input/snapshot.h"
#include "util/guard.h"

#define MAX_NOTES_BYTES	(1 << 20)
#define DAMAGED		"this trace.dat is cut short or damaged"

struct mapped {
	struct reader *reader;
	struct span bytes;
	int fd;
};

static int read_notes(struct reader *reader, struct span notes)
{
	char *text, *rest;
	int err = 0;

	if (!notes.len || notes.len > MAX_NOTES_BYTES)
		return 0;
	text = strndup(notes.at, notes.len);
	if (!text)
		return -ENOMEM;
	rest = text;
	for (char *line; !err && (line = strsep(&rest, "\n"));) {
		char *end = strchr(line, '\0');

		err = snapshot_is_row(line) ? snapshot_read_row(reader, line, end) :
					      snapshot_read_comment(reader, line, end);
		if (err == -EBADMSG) {
			reader_unread(reader, 0);
			err = 0;
		}
	}
	free(text);
	return err;
}

static int read_file(void *data)
{
	const struct mapped *file = data;
	struct header header;

	if (!header_read(&header, file->bytes))
		return fail(file->reader->error, -ENODATA, DAMAGED " within its header, so no event can be read");
	return read_notes(file->reader, header.notes) ?:
	       header.is_ours ? recording_read(file->reader, file->bytes, &header) :
				libtracecmd_read(file->reader, file->fd, header.clock);
}

int dat_read(struct reader *reader, struct stream *stream)
{
	int err, fd = stream_to_file(stream);
	struct mapped file = { .reader = reader, .fd = fd };

	if (fd < 0)
		return fd;
	file.bytes.len = lseek(fd, 0, SEEK_END);
	file.bytes.at = mmap(NULL, file.bytes.len, PROT_READ, MAP_PRIVATE, fd, 0);
	/*
	 * libtracecmd and libtraceevent trust a file's sizes and formats, so damage can crash
	 * them.
	 */
	err = file.bytes.at == MAP_FAILED ? -errno :
	      guard_call(reader->options->guard, DAMAGED ": reading it crashed", read_file, &file);
	if (file.bytes.at != MAP_FAILED)
		munmap((void *)file.bytes.at, file.bytes.len);
	close(fd);

	if (err == -EBADMSG)
		fail(reader->error, err, DAMAGED ", or it is of a version or a compression that the installed libtracecmd does not read");
	return err;
}
