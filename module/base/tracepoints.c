// SPDX-License-Identifier: GPL-2.0-only
/* Searches the tracepoints of vmlinux. */
#include <linux/string.h>

#include "tracepoints.h"

struct search {
	const char *name;
	struct tracepoint *found;
};

static void match(struct tracepoint *tracepoint, void *data)
{
	struct search *search = data;

	if (!search->found && !strcmp(tracepoint->name, search->name))
		search->found = tracepoint;
}

struct tracepoint *wc_kernel_tracepoint(const char *name)
{
	struct search search = { .name = name };

	for_each_kernel_tracepoint(match, &search);
	return search.found;
}
