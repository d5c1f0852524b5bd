/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Says which wrappers the module looked past. */
#ifndef WHOCALLED_CMD_SKIPPED_H
#define WHOCALLED_CMD_SKIPPED_H

#include "kernel/session.h"

/*
 * If any of the session's probes has looked past a wrapper, adds a sentence that names it to
 * @line and returns true. The sentence has symbols in it, and is not escaped.
 */
bool skipped_describe(const struct session *session, const struct request *request, struct words *line);

#endif /* WHOCALLED_CMD_SKIPPED_H */
