// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernel/file.h"

static int walk_and_close(FILE *stream, line_fn visit, void *data)
{
	char *line = NULL;
	size_t room = 0;
	ssize_t len;
	int err = 0;

	if (!stream)
		return -errno;
	while (!err && (len = getline(&line, &room, stream)) > 0) {
		len -= line[len - 1] == '\n';
		line[len] = '\0';
		err = visit(data, line, line + len);
	}
	if (!err && !feof(stream))
		err = -errno;
	free(line);
	fclose(stream);
	return err;
}

int text_each_line(const char *text, size_t len, line_fn visit, void *data)
{
	return len ? walk_and_close(fmemopen((char *)text, len, "r"), visit, data) : 0;
}

int file_each_line(const char *path, line_fn visit, void *data)
{
	FILE *stream = fopen(path, "re");
	char buffer[16 << 10];

	/* By itself, stdio reads /proc a kilobyte at a time. */
	if (stream)
		setvbuf(stream, buffer, _IOFBF, sizeof(buffer));
	return walk_and_close(stream, visit, data);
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
