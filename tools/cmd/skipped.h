/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the user which wrappers the module looked past. */
#ifndef WHOCALLED_CMD_SKIPPED_H
#define WHOCALLED_CMD_SKIPPED_H

#include "kernel/session.h"

/*
 * Prints one line on standard error, if any of the session's probes has skipped a function for
 * "past". @has_skip says that the user gave --skip as well.
 */
void skipped_tell(const struct session *session, bool has_skip);

#endif /* WHOCALLED_CMD_SKIPPED_H */
