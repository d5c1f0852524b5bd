/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the rows of the module's stats file that belong to this run's probes. */
#ifndef WHOCALLED_CMD_PROBE_STATS_H
#define WHOCALLED_CMD_PROBE_STATS_H

#include "kernel/session.h"
#include "util/row.h"

/* @target is as session_target() returns it. A result other than 0 ends the walk. */
typedef int (*probe_stats_fn)(void *data, const char *target, struct fields *row);

/* Returns the last result of @visit, or a negative errno if the file cannot be read. */
int probe_stats_each(const struct session *session, probe_stats_fn visit, void *data);

#endif /* WHOCALLED_CMD_PROBE_STATS_H */
