/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the running module's rows into a report, with the same parser as saved files. */
#ifndef WHOCALLED_CMD_LIVE_H
#define WHOCALLED_CMD_LIVE_H

#include "cmd/live_cmd.h"

/* As live_cmd_reconcile(); and --cause and --by +cause each imply the other. */
void live_reconcile(struct live_cmd *cmd, struct output *output);

/*
 * Adds the session's current counts and holds to @report, with the build ids of the code that
 * they name.
 */
enum status live_read(struct live_cmd *cmd, struct report *report);

/* Adds rows that were saved from an earlier session_read() to @report. */
int live_read_text(struct report *report, const char *text, size_t len, struct error *error);

#endif /* WHOCALLED_CMD_LIVE_H */
