// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <unistd.h>

#include "input/dat.h"
#include "input/text.h"

#define MAGIC(bytes) { bytes, sizeof(bytes) - 1 }

static const struct span dat_magic = MAGIC("\x17\x08\x44tracing");

static const struct {
	struct span magic;
	const char *advice;
} strangers[] = {
	{ MAGIC("\xff\xfe"), "this is UTF-16, as PowerShell saves it; use: iconv -f UTF-16 -t UTF-8" },
	{ MAGIC("\xfe\xff"), "this is UTF-16; use: iconv -f UTF-16 -t UTF-8" },
	{ MAGIC("\3757zXZ"), "this is compressed with xz; pipe it through xzcat" },
	{ MAGIC("\x28\xb5\x2f\xfd"), "this is compressed with zstd; pipe it through zstdcat" },
	{ MAGIC("BZh9"), "this is compressed with bzip2; pipe it through bzcat" },
	{ MAGIC("PK\3\4"), "this is a zip archive; pipe the trace in it through unzip -p" },
	{ MAGIC("PERFILE"), "this is a perf.data, which perf report reads" },
};

static bool has_magic(struct span head, struct span magic)
{
	return head.len >= magic.len && !memcmp(head.at, magic.at, magic.len);
}

static int read_stream(struct reader *reader, struct stream *stream)
{
	struct span head = stream_head(stream);

	for (size_t i = 0; i < ARRAY_SIZE(strangers); i++)
		if (has_magic(head, strangers[i].magic))
			return fail(reader->error, -EINVAL, "%s", strangers[i].advice);

	return has_magic(head, dat_magic) ? dat_read(reader, stream) : text_read(reader, stream);
}

int input_read_fd(struct report *report, int fd, const char *name,
		  const struct input_options *options, struct input_result *result,
		  struct error *error)
{
	struct stream *stream = NULL;
	struct reader *reader;
	int err;

	*result = (struct input_result){};
	reader = reader_new(report, name, options, result, error);
	if (!reader)
		return -ENOMEM;

	err = stream_open(&stream, fd, options->stop, error) ?: read_stream(reader, stream) ?:
	      reader_finish(reader);
	if (!err && stream_is_cut(stream))
		result->cut = true;

	stream_close(stream);
	reader_free(reader);
	return err;
}

int input_read_path(struct report *report, const char *name, const struct input_options *options,
		    struct input_result *result, struct error *error)
{
	int fd, err;

	if (!strcmp(name, "-"))
		return input_read_fd(report, STDIN_FILENO, name, options, result, error);

	fd = open(name, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return -errno;
	err = input_read_fd(report, fd, name, options, result, error);
	close(fd);
	return err;
}
