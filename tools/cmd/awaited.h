/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What became of the targets of a run with --wait. */
#ifndef WHOCALLED_CMD_AWAITED_H
#define WHOCALLED_CMD_AWAITED_H

#include "cmd/live_cmd.h"

/* Says which targets were never hooked, and why. Returns STATUS_FAILED if there are any. */
enum status awaited_report(struct live_cmd *cmd);

#endif /* WHOCALLED_CMD_AWAITED_H */
