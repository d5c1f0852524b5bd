/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The build ids and the losses that "whocalled record" puts in a trace.dat. */
#ifndef WHOCALLED_INPUT_NOTES_H
#define WHOCALLED_INPUT_NOTES_H

#include "input/reader.h"

/* Finds none in a file of version 7, and leaves a damaged one for libtracecmd to refuse. */
int notes_read(struct reader *reader, int fd);

#endif /* WHOCALLED_INPUT_NOTES_H */
