/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The table of task names in a recording's header, which is for other programs. It has room for
 * one name a pid, so it keeps the last. Our own reader takes the names from moment events.
 */
#ifndef WHOCALLED_CMD_RECORDER_TASKS_H
#define WHOCALLED_CMD_RECORDER_TASKS_H

#include "kernel/raw.h"
#include "util/map.h"

/* Notes the task of @record in @tasks, a map that begins zeroed. Returns 0 or -ENOMEM. */
int tasks_note(struct map *tasks, const struct raw_record *record);

/* Replaces *@text with lines of "PID COMM". */
int tasks_text(const struct map *tasks, char **text);

#endif /* WHOCALLED_CMD_RECORDER_TASKS_H */
