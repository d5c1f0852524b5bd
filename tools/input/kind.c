// SPDX-License-Identifier: GPL-2.0-or-later
#include <fnmatch.h>

#include "input/kind.h"

/* The first pattern that matches decides. */
static const struct {
	const char *glob;
	enum kind_type type;
	enum spelling spelling;
} known_kinds[] = {
	{ "freq_qos_user_setting",	KIND_FREQ,		SPELL_USUAL },
	{ "call",			KIND_CALL,		SPELL_USUAL },
	{ "hold",			KIND_HOLD,		SPELL_USUAL },
	{ WC_MOMENT_EVENT,		KIND_MOMENT,		SPELL_USUAL },
	{ "limit_value",		KIND_TRACK,		SPELL_NEVER },
	{ "limit_holder",		KIND_TRACK,		SPELL_NEVER },
	{ "function",			KIND_FUNCTION,		SPELL_USUAL },
	{ "fgraph_retaddr_entry",	KIND_FUNCTION,		SPELL_USUAL },
	{ "kernel_stack",		KIND_STACK,		SPELL_NEVER },
	{ "user_stack",			KIND_USER_STACK,	SPELL_NEVER },
	{ "sched_blocked_reason",	KIND_SLEEPER,		SPELL_USUAL },
	{ "sched_switch",		KIND_NAMES_TASK,	SPELL_NEVER },
	{ "sched_waking",		KIND_NAMES_TASK,	SPELL_NEVER },
	{ "sched_wakeup",		KIND_NAMES_TASK,	SPELL_NEVER },
	{ "snd_soc_dapm_path",		KIND_PLAIN,		SPELL_NEVER },
	{ "tracing_mark_write",		KIND_PLAIN,		SPELL_FREE_TEXT },
	{ "print",			KIND_PLAIN,		SPELL_FREE_TEXT },
	{ "sched_*",			KIND_PLAIN,		SPELL_FREE_TEXT },
	{ "task_*",			KIND_PLAIN,		SPELL_FREE_TEXT },
	{ "signal_*",			KIND_PLAIN,		SPELL_FREE_TEXT },
	{ "xfs_*",			KIND_PLAIN,		SPELL_FILESYSTEM },
	{ "iomap_*",			KIND_PLAIN,		SPELL_FILESYSTEM },
	{ "rwmmio_*",			KIND_PLAIN,		SPELL_FIRST },
	{ "musb_read[bwl]",		KIND_PLAIN,		SPELL_FIRST },
	{ "musb_write[bwl]",		KIND_PLAIN,		SPELL_FIRST },
	{ "afs_call",			KIND_PLAIN,		SPELL_SP },
};

__noinline struct kind *kind_add(struct reader *reader, struct span name)
{
	struct kind *kind = map_intern(&reader->kinds, struct kind, name, name.at, name.len);
	const struct span none = {};

	if (!kind)
		return NULL;

	for (size_t i = 0; i < ARRAY_SIZE(known_kinds); i++) {
		if (*known_kinds[i].glob == *kind->name && !fnmatch(known_kinds[i].glob, kind->name, 0)) {
			kind->type = known_kinds[i].type;
			kind->spelling = known_kinds[i].spelling;
			break;
		}
	}
	kind->event = report_event(reader->report, name, none, none, none);
	return kind->event ? kind : NULL;
}
