/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the user that a target is inlined, and what to probe instead. */
#ifndef WHOCALLED_CMD_INLINING_H
#define WHOCALLED_CMD_INLINING_H

#include "debuginfo/debuginfo.h"
#include "kernel/session.h"

/*
 * In these, @named has the debug info that the user named, and may be NULL. @session's module
 * decides what can be probed; with a NULL @session, the kernel's lists do.
 */

/* For a @target that was refused: has @error say that it is inlined, or offer near matches. */
void inlining_explain(struct session *session, const struct debuginfo *named, const char *target,
		      struct error *error);

/* Prints a line for each of the session's functions that is inlined at some of its calls. */
int inlining_warn(struct session *session, const struct debuginfo *named, struct error *error);

/* The same for one function. Each item of @symbols is a name and a module, each with its NUL. */
void inlining_note(const char *function, const struct map *symbols);

/*
 * Prints to standard output each function that @function is inlined in: in the files of @named
 * if it has any, and otherwise in the running kernel.
 */
int inlining_list(const struct debuginfo *named, const char *function, struct error *error);

#endif /* WHOCALLED_CMD_INLINING_H */
