/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Any trace.dat, versions 6 and 7, through libtracecmd. */
#ifndef WHOCALLED_INPUT_LIBTRACECMD_H
#define WHOCALLED_INPUT_LIBTRACECMD_H

#include "input/reader.h"

/*
 * @clock is the name of the file's trace clock. Returns -EBADMSG if the file is
 * damaged, or of a kind that the library does not read.
 */
int libtracecmd_read(struct reader *reader, int fd, struct span clock);

#endif /* WHOCALLED_INPUT_LIBTRACECMD_H */
