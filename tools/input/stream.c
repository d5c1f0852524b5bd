// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * gzread() is no use here: it waits for a full buffer, and drops what it has
 * when Ctrl-C interrupts a read of trace_pipe.
 */
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input/stream.h"
#include "util/gzip.h"

#define CHUNK_BYTES	(64 << 10)	/* stays in the L2 cache between the copy and the parse */
#define HEAD_BYTES	64
#define GZIP_OR_ZLIB	(MAX_WBITS + 32)
#define ENOUGH_LFS	16		/* to be sure that lines end with LF */

#ifdef HAVE_HOST_LIBS
#define UTF_16 "UTF-16"
#else
/* A static program cannot load glibc's converter. This one is built in, and differs only above U+FFFF. */
#define UTF_16 "UCS-2"
#endif

struct stream {
	int fd;
	bool is_file;		/* a regular file, whose reads never wait for a writer */
	bool is_fifo;
	off_t start;
	atomic_int *stop;
	int left;		/* bytes still to read after a stop signal, or -1 before one */
	struct error *error;

	bool compressed, in_member, ended;
	z_stream zlib;
	bool is_wide;		/* it is UTF-16 */
	iconv_t iconv;
	const char *replacement;	/* U+FFFD in its byte order, for what is no character */
	size_t wide_len;	/* bytes at the start of wide that are not converted yet */
	bool may_end_with_cr;	/* its lines may end with CR alone */
	s64 lines;
	char *at, *end;		/* the unread part of buffer */
	unsigned char packed[CHUNK_BYTES];
	char wide[CHUNK_BYTES + HEAD_BYTES];
	char buffer[MAX_LINE_BYTES + CHUNK_BYTES + 1];
};

static ssize_t read_raw(struct stream *s, void *to, size_t len)
{
	for (;;) {
		ssize_t got;

		if (s->stop && *s->stop) {
			if (s->is_file)
				return fail(s->error, -EINTR, "interrupted");
			*s->stop = 0;
			/* After a stop signal, still read what is already in the pipe. */
			if (s->left >= 0 || !s->is_fifo || ioctl(s->fd, FIONREAD, &s->left))
				s->left = 0;
		}
		if (!s->left)
			return 0;

		got = read(s->fd, to, s->left > 0 ? MIN(len, (size_t)s->left) : len);
		if (got > 0 && s->left > 0)
			s->left -= (int)got;
		/*
		 * Ctrl-C also ends the writer, so end of file can come before we see the flag:
		 * clear it.
		 */
		if (!got && s->stop && !s->is_file)
			*s->stop = 0;
		if (got >= 0 || errno != EINTR)
			return got < 0 ? -errno : got;
	}
}

static ssize_t read_inflated(struct stream *s, void *to, size_t len)
{
	z_stream *z = &s->zlib;

	z->next_out = to;
	z->avail_out = len;
	while (z->avail_out == len) {
		int status = inflate(z, Z_NO_FLUSH);

		if (status == Z_STREAM_END) {
			s->in_member = false;
			inflateReset(z);
		} else if (status == Z_OK) {
			s->in_member = true;
		} else if (status == Z_BUF_ERROR) {
			ssize_t got = read_raw(s, s->packed, sizeof(s->packed));

			if (got <= 0)
				return got;
			z->next_in = s->packed;
			z->avail_in = got;
		} else {
			return fail(s->error, -EBADMSG, "the compressed data is damaged: %s",
				    z->msg ?: zError(status));
		}
	}
	return (ssize_t)(len - z->avail_out);
}

static ssize_t read_bytes(struct stream *s, void *to, size_t len)
{
	return s->compressed ? read_inflated(s, to, len) : read_raw(s, to, len);
}

/* At the end of the input, half a character is dropped, and leaves its line unended. */
static ssize_t read_converted(struct stream *s, char *to, size_t len)
{
	size_t room = len;

	for (;;) {
		char *from = s->wide;
		bool is_bad = iconv(s->iconv, &from, &s->wide_len, &to, &room) == (size_t)-1 && errno == EILSEQ;
		ssize_t got;

		if (is_bad)
			memcpy(from, s->replacement, 2);
		memmove(s->wide, from, s->wide_len);
		if (room < len)
			return (ssize_t)(len - room);
		got = is_bad ? 0 : read_bytes(s, s->wide + s->wide_len, CHUNK_BYTES / 2);
		if (got < 0 || (!got && !is_bad))
			return got;
		s->wide_len += got;
	}
}

/* Turns each lone CR from @start on into an LF, unless more lines end with LF. */
static void end_lines_at_cr(struct stream *s, char *start)
{
	size_t crs = 0, lfs = 0;

	for (const char *p = start; p < s->end && lfs < crs + ENOUGH_LFS; p++) {
		crs += p[0] == '\r' && p[1] != '\r' && p[1] != '\n' && p[1];
		lfs += p[0] == '\n';
	}
	if (crs < lfs) {
		s->may_end_with_cr = lfs < crs + ENOUGH_LFS;
		return;
	}
	for (char *p = start; crs && p + 1 < s->end; p++)
		if (p[0] == '\r' && p[1] != '\n')
			*p = '\n';
}

static __noinline int fill(struct stream *s)
{
	size_t kept = s->end - s->at;
	ssize_t got;

	if (s->at != s->buffer)
		memmove(s->buffer, s->at, kept);
	s->at = s->buffer;
	s->end = s->buffer + kept;

	got = s->is_wide ? read_converted(s, s->end, CHUNK_BYTES) :
			   read_bytes(s, s->end, CHUNK_BYTES - (kept < HEAD_BYTES ? kept : 0));
	if (got < 0)
		return (int)got;
	s->end += got;
	*s->end = '\0';
	s->ended = !got;
	if (s->may_end_with_cr)
		end_lines_at_cr(s, s->buffer + kept - !!kept);
	return 0;
}

static int fill_head(struct stream *s)
{
	int err = 0;

	while (!err && !s->ended && s->end - s->at < HEAD_BYTES)
		err = fill(s);
	return err;
}

/* Where compressed data begins: gzip's at once, and that of atrace -z after a banner. */
static const char *find_compressed(struct span head)
{
	static const char atrace[] = "TRACE:\n\x78\x9c";
	const char *banner = memmem(head.at, MIN(head.len, HEAD_BYTES), atrace, strlen(atrace));

	if (banner)
		return banner + strlen(atrace) - 2;
	return starts_with(head.at, "\x1f\x8b") ? head.at : NULL;
}

int stream_open(struct stream **stream, int fd, atomic_int *stop, struct error *error)
{
	struct stream *s = calloc(1, sizeof(*s));
	const char *packed;
	struct stat st;
	int err;

	*stream = s;
	if (!s)
		return -ENOMEM;
	if (fstat(fd, &st))
		return -errno;

	s->fd = fd;
	s->is_file = S_ISREG(st.st_mode) && st.st_size;
	s->is_fifo = S_ISFIFO(st.st_mode);
	s->start = s->is_file ? lseek(fd, 0, SEEK_CUR) : -1;
	s->stop = stop;
	s->left = -1;
	s->error = error;
	s->at = s->buffer;
	s->end = s->buffer;

	err = fill_head(s);
	packed = err ? NULL : find_compressed(stream_head(s));
	if (!packed)
		return err;

	s->zlib.avail_in = s->end - packed;
	s->zlib.next_in = memcpy(s->packed, packed, s->zlib.avail_in);
	if (inflateInit2(&s->zlib, GZIP_OR_ZLIB) != Z_OK)
		return -ENOMEM;
	s->compressed = true;
	s->ended = false;
	s->end = s->at;
	return fill_head(s);
}

void stream_close(struct stream *stream)
{
	if (stream && stream->compressed)
		inflateEnd(&stream->zlib);
	if (stream && stream->is_wide)
		iconv_close(stream->iconv);
	free(stream);
}

struct span stream_head(const struct stream *stream)
{
	return span_between(stream->at, stream->end);
}

static int begin_converting(struct stream *s, const char *encoding, const char *replacement)
{
	s->iconv = iconv_open("UTF-8", encoding);
	if ((intptr_t)s->iconv == -1)
		return fail(s->error, -errno, "cannot convert it from UTF-16: %m");
	s->is_wide = true;
	s->replacement = replacement;
	s->wide_len = s->end - s->at;
	memcpy(s->wide, s->at, s->wide_len);
	s->end = s->at;
	return fill(s);
}

int stream_begin_text(struct stream *s)
{
	int err = 0;

	if (starts_with(s->at, "\xff\xfe"))
		err = begin_converting(s, UTF_16 "LE", "\xfd\xff");
	else if (starts_with(s->at, "\xfe\xff"))
		err = begin_converting(s, UTF_16 "BE", "\xff\xfd");
	if (err)
		return err;
	take((const char **)&s->at, "\xef\xbb\xbf");
	s->may_end_with_cr = true;
	end_lines_at_cr(s, s->at);
	return 0;
}

static bool is_blank(char c)
{
	return c <= ' ' && (c == ' ' || c == '\t' || c == '\r');
}

int stream_line(struct stream *s, struct line *line)
{
	char *newline = strchrnul(s->at, '\n'), *zero = NULL;
	bool is_plain = *newline;

	if (!is_plain)
		newline = memchr(newline, '\n', s->end - newline);
	while (!newline && !s->ended) {
		size_t seen = s->end - s->at;
		int err;

		if (seen > MAX_LINE_BYTES)
			return fail(s->error, -E2BIG,
				    "line %lld is longer than %d MB, so this is not ftrace text",
				    s->lines + 1, MAX_LINE_BYTES >> 20);
		err = fill(s);
		if (err)
			return err;
		seen -= !!seen;		/* a CR at the end may have become an LF */
		newline = memchr(s->at + seen, '\n', s->end - s->at - seen);
	}
	if (s->at == s->end)
		return 0;

	line->at = s->at;
	line->end = newline ?: s->end;
	line->number = ++s->lines;
	/*
	 * After a crash, a file can have NULs in place of unwritten data. Treat them as a cut
	 * line.
	 */
	if (!is_plain)
		zero = memchr(line->at, '\0', line->end - line->at);
	line->unended = zero || (!newline && line->end[-1] != '\r');
	line->end = zero ?: line->end;
	s->at = newline ? newline + 1 : s->end;

	line->spaces = 0;
	while (line->end > line->at && is_blank(line->end[-1]))
		line->spaces += *--line->end == ' ';
	*line->end = '\0';
	return 1;
}

static int spool(struct stream *s, FILE *file)
{
	while (s->at != s->end) {
		int err;

		if (!fwrite(s->at, s->end - s->at, 1, file))
			return -errno;
		s->at = s->end;
		err = s->ended ? 0 : fill(s);
		if (err)
			return err;
	}
	return fflush(file) ? -errno : 0;
}

static int rewound_copy(int fd)
{
	int copy = lseek(fd, 0, SEEK_SET) ? -1 : dup(fd);

	return copy < 0 ? -errno : copy;
}

int stream_to_file(struct stream *stream)
{
	FILE *file;
	int fd;

	if (!stream->start && !stream->compressed)
		return rewound_copy(stream->fd);

	file = tmpfile();
	if (!file)
		return fail(stream->error, -errno, "cannot make a temporary file: %m");
	fd = spool(stream, file) ?: rewound_copy(fileno(file));
	fclose(file);
	return fd;
}

bool stream_is_cut(const struct stream *stream)
{
	return stream->in_member;
}
