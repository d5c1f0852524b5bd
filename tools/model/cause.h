/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Who queued the work item, or started the timer, that made a call. A cause was not on the
 * call path, so it is kept apart from callers and their stacks.
 */
#ifndef WHOCALLED_MODEL_CAUSE_H
#define WHOCALLED_MODEL_CAUSE_H

#include "model/names.h"

/* Stored once, so causes are compared as pointers. One that was not seen has only a site, "?". */
struct cause {
	struct site *site;	/* the function that made the first hand-off */
	const char *kind;	/* the value of cause_kind=, from struct names; or NULL */
	struct stack *stack;	/* or NULL; its caller_at is the place of site */
	struct task *task;	/* or NULL */
	int pid;
	__u16 hops;		/* 0 where causes were merged */
	__u16 cut;		/* site itself ran in a callback that was not followed back */
};

/* Follows the task of a cause that is cut. */
#define CAUSE_CUT_WORDS ", not followed further"

/* Finds or adds a copy of @cause in @causes. Returns NULL if memory runs out. */
struct cause *cause_intern(struct map *causes, const struct cause *cause);

/* "work queued", or "timer started". */
const char *cause_verb(const struct cause *cause);

/* NULL comes first. */
int cause_compare(const struct cause *a, const struct cause *b);

#define MAX_CAUSE_FRAMES (MAX_FRAMES + 2)

/*
 * Spells @cause as the frames that lie beyond the outermost one of a call's stack: a marker, the
 * function and its callers, and the task. No function has such a name, so no count by function
 * includes them. The texts are stored in @texts. Returns their number, or -ENOMEM.
 */
int cause_frames(struct map *texts, const struct cause *cause, const char *frames[MAX_CAUSE_FRAMES]);

#endif /* WHOCALLED_MODEL_CAUSE_H */
