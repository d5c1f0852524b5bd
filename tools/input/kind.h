/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an event's name says about how to read it. */
#ifndef WHOCALLED_INPUT_KIND_H
#define WHOCALLED_INPUT_KIND_H

#include "input/reader.h"

enum kind_type {
	KIND_PLAIN,
	KIND_FUNCTION,	/* trace-cmd's "function: a <-- b" */
	KIND_STACK,
	KIND_USER_STACK,
	KIND_TRACK,	/* for Perfetto: it repeats what the module's other events say */
	KIND_FREQ,
	KIND_CALL,
	KIND_HOLD,
	KIND_MOMENT,	/* the start or the end of a recording, with its holders */
	KIND_NAMES_TASK,	/* it begins with a task's name and pid */
	KIND_SLEEPER,	/* its caller is where the task in pid= slept */
};

/* How an event spells its caller. */
enum spelling {
	SPELL_USUAL,
	SPELL_NEVER,		/* it has none, whatever its text looks like */
	SPELL_FREE_TEXT,	/* it holds task names or a user's words, which may look like fields */
	SPELL_FILESYSTEM,	/* "caller f" is a field, whatever f looks like */
	SPELL_FIRST,		/* "f ...", or "g -> f ..." where g called f */
	SPELL_SP,		/* "sp=f" */
};

struct kind {
	enum kind_type type;
	enum spelling spelling;
	struct event *event;
	char name[];
};

/* For kind_of() alone. */
struct kind *kind_add(struct reader *reader, struct span name);

/* Returns NULL if memory runs out. */
static inline struct kind *kind_of(struct reader *reader, struct span name)
{
	return map_cache_find(&reader->recent_kinds, &reader->kinds, name, offsetof(struct kind, name)) ?:
	       kind_add(reader, name);
}

#endif /* WHOCALLED_INPUT_KIND_H */
