/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns a stack as the kernel recorded it into one that has the traced function and its callers. */
#ifndef WHOCALLED_INPUT_FRAMES_H
#define WHOCALLED_INPUT_FRAMES_H

#include "input/reader.h"

/* Frames that a probe and its breakpoint may put before the probed function. */
#define MAX_TRACER_FRAMES 24

/* Room for the two frames that frames_attach() may put back. */
#define SPARE_FRAMES 2

/* Gives the event in @slot the stack that reader->join has. */
int frames_attach(struct reader *reader, struct slot *slot);

#endif /* WHOCALLED_INPUT_FRAMES_H */
