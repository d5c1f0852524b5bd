/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The notes in a recording's header: build ids, names of values, losses and rows of stats. */
#ifndef WHOCALLED_CMD_RECORDER_NOTES_H
#define WHOCALLED_CMD_RECORDER_NOTES_H

#include "cmd/recorder.h"

int recorder_read_build_ids(struct recorder *recorder);

/* Sets recorder->unsent and inexact; and broken, if a probe, a watch or the module has gone. */
int recorder_read_stats(struct recorder *recorder);

/* Sets recorder->file.notes. Those of a finished file need recorder_read_stats() first. */
int recorder_set_notes(struct recorder *recorder, bool is_finished);

#endif /* WHOCALLED_CMD_RECORDER_NOTES_H */
