// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/probe_stats.h"

struct stats_walk {
	const struct session *session;
	probe_stats_fn visit;
	void *data;
};

static int read_row(void *data, char *line, char *end)
{
	const struct stats_walk *walk = data;
	const char *name = line, *target;
	struct fields row;

	target = take(&name, "probe=") ? session_target(walk->session, name) : NULL;
	return target && fields_parse(&row, line, end) ? walk->visit(walk->data, target, &row) : 0;
}

int probe_stats_each(const struct session *session, probe_stats_fn visit, void *data)
{
	struct stats_walk walk = { session, visit, data };

	return file_each_line(WC_PROC_DIR "/stats", read_row, &walk);
}
