// SPDX-License-Identifier: GPL-2.0-only
/* probes: the lines that are in force. */
#include "../control/control.h"
#include "../symbol/modules.h"
#include "proc.h"

static int show(struct seq_file *file)
{
	const struct wc_entry *entry;

	mutex_lock(&wc_mutex);
	list_for_each_entry(entry, &wc_entries, node)
		seq_printf(file, "%s\n", entry->spec->line);
	mutex_unlock(&wc_mutex);
	return 0;
}

static void close(void *state, const void *owner)
{
	if (owner)
		wc_control_remove(owner);
}

const struct wc_proc_file wc_probes_file = {
	.name = "probes",
	.show = show,
	.line = wc_control_line,
	.close = close,
};
