// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernel/file.h"
#include "util/scan.h"

#define BLOCK_BYTES (16 << 10)

/* The last line need not have a newline, but the byte at @end must be writable. */
static int walk_lines(char *p, char *end, line_fn visit, void *data)
{
	int err = 0;

	for (char *stop; !err && p < end; p = stop + 1) {
		stop = memchr(p, '\n', end - p) ?: end;
		*stop = '\0';
		err = visit(data, p, stop);
	}
	return err;
}

int text_each_line(const char *text, size_t len, line_fn visit, void *data)
{
	char *copy = malloc(len + 1);
	int err;

	if (!copy)
		return -ENOMEM;
	err = len ? walk_lines(memcpy(copy, text, len), copy + len, visit, data) : 0;
	free(copy);
	return err;
}

static bool has_any(const char *text, const char *end, const char *const *words)
{
	for (; *words; words++)
		if (scan_find(text, end, *words))
			return true;
	return false;
}

/* @kept bytes of a line that has not ended yet are at the start of the buffer. */
static int walk_blocks(int fd, const char *const *words, line_fn visit, void *data)
{
	size_t kept = 0, room = 0;
	char *buffer = NULL;
	int err = 0;

	for (ssize_t got = 1; got && !err;) {
		char *end, *rest;

		if (room <= kept + BLOCK_BYTES) {
			char *grown;

			room = 2 * (kept + BLOCK_BYTES);
			grown = realloc(buffer, room);
			if (!grown) {
				err = -ENOMEM;
				break;
			}
			buffer = grown;
		}
		got = TEMP_FAILURE_RETRY(read(fd, buffer + kept, BLOCK_BYTES));
		if (got < 0) {
			err = -errno;
			break;
		}
		end = buffer + kept + got;
		*end = '\0';
		rest = memrchr(buffer + kept, '\n', got);
		rest = !got ? end : rest ? rest + 1 : buffer;
		if (!words || has_any(buffer, end, words))
			err = walk_lines(buffer, rest, visit, data);
		kept = end - rest;
		memmove(buffer, rest, kept);
	}
	free(buffer);
	return err;
}

int file_each_line_with(const char *path, const char *const *words, line_fn visit, void *data)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), err;

	if (fd < 0)
		return -errno;
	err = walk_blocks(fd, words, visit, data);
	close(fd);
	return err;
}

int file_each_line(const char *path, line_fn visit, void *data)
{
	return file_each_line_with(path, NULL, visit, data);
}

int file_read(char *buffer, size_t size, const char *path_format, ...)
{
	char path[PATH_MAX];
	va_list args;
	int fd, len;

	va_start(args, path_format);
	vsnprintf(path, sizeof(path), path_format, args);
	va_end(args);

	*buffer = '\0';
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return -errno;
	len = read(fd, buffer, size - 1);
	if (len < 0)
		len = -errno;
	else
		buffer[len] = '\0';
	close(fd);
	return len;
}

bool file_says(const char *path, const char *text)
{
	char line[128];

	return file_read(line, sizeof(line), "%s", path) > 0 && strstr(line, text);
}
