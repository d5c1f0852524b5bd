/* SPDX-License-Identifier: GPL-2.0-or-later */
/* trace-cmd's trace.dat, versions 6 and 7. */
#ifndef WHOCALLED_INPUT_DAT_H
#define WHOCALLED_INPUT_DAT_H

#include "input/reader.h"
#include "input/stream.h"

int dat_read(struct reader *reader, struct stream *stream);

#endif /* WHOCALLED_INPUT_DAT_H */
