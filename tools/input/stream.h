/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The bytes and lines of a file or a live pipe, inflated if they are compressed. */
#ifndef WHOCALLED_INPUT_STREAM_H
#define WHOCALLED_INPUT_STREAM_H

#include <stdatomic.h>

#include "util/error.h"
#include "util/span.h"

#define MAX_LINE_BYTES (1 << 20)

struct stream;

/* Ends with a NUL in place of its CR and LF, and is valid until the next is read. */
struct line {
	char *at, *end;
	s64 number;
	size_t spaces;	/* how many were taken off its end */
	bool unended;	/* the input ended first, or a NUL came, so it may be cut */
};

/* See struct input_options for @stop. The stream must be closed, even if this fails. */
int stream_open(struct stream **stream, int fd, atomic_int *stop, struct error *error);
void stream_close(struct stream *stream);

/* The first bytes, before anything is read: at least 64, if there are so many. */
struct span stream_head(const struct stream *stream);

/*
 * Call before stream_line(). From here on, UTF-16 is converted, a byte order mark is dropped, and
 * lines may end with CR alone.
 */
int stream_begin_text(struct stream *stream);

/* Returns 1, or 0 at the end, or a negative errno. */
int stream_line(struct stream *stream, struct line *line);

/* Returns a new descriptor that has the whole content and can seek, or a negative errno. */
int stream_to_file(struct stream *stream);

/* Whether compressed data ended early. */
bool stream_is_cut(const struct stream *stream);

#endif /* WHOCALLED_INPUT_STREAM_H */
