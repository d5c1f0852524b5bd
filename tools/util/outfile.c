// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/outfile.h"
#include "util/types.h"

static mode_t new_file_mode(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

static int open_temporary(struct outfile *file, const struct stat *old)
{
	char *name;
	int fd, err;

	if (asprintf(&name, "%s.XXXXXX", file->path) < 0)
		return -ENOMEM;
	fd = mkostemp(name, O_CLOEXEC);
	if (fd < 0) {
		err = -errno;
		free(name);
		return err;
	}
	file->temporary = name;

	/*
	 * Copy the owner and mode if possible. That fails on FAT or for another user's file,
	 * which is harmless.
	 */
	if (old)
		(void)!fchown(fd, old->st_uid, old->st_gid);
	fchmod(fd, old ? old->st_mode & 0777 : new_file_mode());

	file->stream = fdopen(fd, "w");
	if (file->stream)
		return 0;
	close(fd);
	return -ENOMEM;
}

int outfile_open(struct outfile *file, const char *path)
{
	struct stat st;
	bool exists;

	*file = (struct outfile){};
	if (!path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout")) {
		file->stream = stdout;
		return 0;
	}

	exists = !stat(path, &st);
	if (exists && !S_ISREG(st.st_mode)) {
		file->stream = fopen(path, "we");
		return file->stream ? 0 : -errno;
	}
	if (exists && access(path, W_OK))
		return -errno;

	/* A symbolic link stays, and what it points to is replaced. */
	file->path = exists ? realpath(path, NULL) : strdup(path);
	return file->path ? open_temporary(file, exists ? &st : NULL) : -errno;
}

int outfile_reveal(struct outfile *file)
{
	if (rename(file->temporary, file->path))
		return -errno;
	file->temporary[strlen(file->path)] = '\0';
	return 0;
}

int outfile_commit(struct outfile *file)
{
	int err = 0;

	if (fflush(file->stream) || ferror(file->stream))
		err = errno ? -errno : -EIO;
	else if (file->temporary && (fsync(fileno(file->stream)) || rename(file->temporary, file->path)))
		err = -errno;

	if (!err) {
		free(file->temporary);
		file->temporary = NULL;
	}
	outfile_discard(file);
	return err;
}

void outfile_discard(struct outfile *file)
{
	if (file->stream && file->stream != stdout)
		fclose(file->stream);
	if (file->temporary)
		unlink(file->temporary);
	free(file->temporary);
	free(file->path);
	*file = (struct outfile){};
}
