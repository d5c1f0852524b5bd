/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The trace.dat of "whocalled record". It is read without libtracecmd, which a device lacks. */
#ifndef WHOCALLED_INPUT_RECORDING_H
#define WHOCALLED_INPUT_RECORDING_H

#include "input/header.h"
#include "input/reader.h"

/* Reads the whole pages of a file that is cut or unfinished too. -EBADMSG if its header is damaged. */
int recording_read(struct reader *reader, struct span file, const struct header *header);

#endif /* WHOCALLED_INPUT_RECORDING_H */
