/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file that takes the place of any old one only once it is whole. */
#ifndef WHOCALLED_UTIL_OUTFILE_H
#define WHOCALLED_UTIL_OUTFILE_H

#include <stdio.h>

struct outfile {
	FILE *stream;
	char *path;
	char *temporary;	/* NULL for standard output, a device or a pipe */
};

/* With @path NULL or "-", the stream is standard output. */
int outfile_open(struct outfile *file, const char *path);

/* Gives the file its name already. It is still removed unless it is committed. */
int outfile_reveal(struct outfile *file);

/* Finish with one of these. outfile_discard() is harmless after a commit or a failed open. */
int outfile_commit(struct outfile *file);
void outfile_discard(struct outfile *file);

#endif /* WHOCALLED_UTIL_OUTFILE_H */
