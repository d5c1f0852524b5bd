/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Finds the layout of each line: ftrace's, trace-cmd report's, function_graph's, pstore's, a hist
 * trigger's, perf script's, or that of the module's files. They may be mixed, and be in a log.
 */
#ifndef WHOCALLED_INPUT_TEXT_H
#define WHOCALLED_INPUT_TEXT_H

#include "input/reader.h"
#include "input/stream.h"

int text_read(struct reader *reader, struct stream *stream);

#endif /* WHOCALLED_INPUT_TEXT_H */
