/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts the module's rows in a report, by way of the reader of saved files. */
#ifndef WHOCALLED_CMD_LIVE_H
#define WHOCALLED_CMD_LIVE_H

#include "cmd/live_cmd.h"

/* What the session's probes and watches have now, with the build ids of the code that it names. */
enum status live_read(struct live_cmd *cmd, struct report *report);

/* Rows that session_read() gave earlier. */
int live_read_text(struct report *report, const char *text, size_t len, struct error *error);

#endif /* WHOCALLED_CMD_LIVE_H */
