// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <unistd.h>

#include "input/dat.h"
#include "input/strangers.h"
#include "input/text.h"

static int read_stream(struct reader *reader, struct stream *stream)
{
	struct span head = stream_head(stream);
	const char *advice = strangers_advise_on_file(head);

	if (advice)
		return fail(reader->error, -EINVAL, "%s", advice);
	return span_starts(head, "\x17\x08\x44tracing") ? dat_read(reader, stream) : text_read(reader, stream);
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
