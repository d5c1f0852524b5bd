/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines of ftrace text, of trace-cmd report, and of the module's files, in any mix. */
#ifndef WHOCALLED_INPUT_TEXT_H
#define WHOCALLED_INPUT_TEXT_H

#include "input/reader.h"
#include "input/stream.h"

int text_read(struct reader *reader, struct stream *stream);

#endif /* WHOCALLED_INPUT_TEXT_H */
