/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the user that a target is inlined, and what to probe instead. */
#ifndef WHOCALLED_CMD_INLINING_H
#define WHOCALLED_CMD_INLINING_H

#include "debuginfo/debuginfo.h"
#include "kernel/session.h"

/*
 * @named has the debug info that the user named, and may be NULL. To learn whether a substitute
 * can be probed, these ask the module through @session, or read the kernel's lists if it is NULL.
 */

/* Adds to @error, the refusal of @target, that it is inlined, or else some similar names. */
void inlining_explain(struct session *session, const struct debuginfo *named, const char *target,
		      struct error *error);

/*
 * Prints a warning if @target, which is hooked, is inlined at some of its calls. Returns whether
 * it read debug info or tried other targets, which running probes may have counted.
 */
bool inlining_warn_of(struct session *session, const struct debuginfo *named, const char *target);

/* Calls inlining_warn_of() for each of the session's probes. */
int inlining_warn(struct session *session, const struct debuginfo *named, struct error *error);

/* Prints that warning with no module loaded. Each item of @symbols is "NAME\0MODULE\0". */
void inlining_note(const char *function, const struct map *symbols);

/*
 * Prints to standard output each function that @function is inlined in: in the files of @named
 * if it has any, and otherwise in the running kernel.
 */
int inlining_list(const struct debuginfo *named, const char *function, struct error *error);

#endif /* WHOCALLED_CMD_INLINING_H */
