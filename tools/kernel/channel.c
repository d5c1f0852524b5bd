// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <unistd.h>

#include "kernel/channel.h"

#define PATH WC_PROC_DIR "/channel"

int channel_open(struct error *error)
{
	int fd = open(PATH, O_RDWR | O_CLOEXEC);

	if (fd < 0 && errno == ENOENT)
		return fail(error, -EPROTO, "the loaded module is older than this tool; run rmmod " WC_NAME " and try again");
	return fd < 0 ? fail(error, -errno, PATH ": %m") : fd;
}

int channel_start(int fd, const struct session *session, size_t buffer_kb, struct error *error)
{
	int err;

	if (session->probes.count && dprintf(fd, "size %zu\n", buffer_kb) < 0)
		return fail(error, -errno, "cannot give each CPU a buffer of %zu KB: %m", buffer_kb);
	err = session_command(session, fd, "add");
	return err ? fail(error, err, "cannot record the probes: %s", strerror(-err)) : 0;
}

int channel_stop(int fd, struct error *error)
{
	return dprintf(fd, "stop\n") < 0 ? fail(error, -errno, PATH ": %m") : 0;
}

ssize_t channel_read(int fd, int buffer, struct wc_cell *cells, size_t most, struct error *error)
{
	ssize_t len = pread(fd, cells, most * sizeof(*cells), buffer);

	return len < 0 ? fail(error, -errno, PATH ": %m") : len / (ssize_t)sizeof(*cells);
}
