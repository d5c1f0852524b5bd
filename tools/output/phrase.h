/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Short texts for the cells of tables. They are not escaped, and are cut if they do not fit. */
#ifndef WHOCALLED_OUTPUT_PHRASE_H
#define WHOCALLED_OUTPUT_PHRASE_H

#include "model/cause.h"

/* Follows the name of a caller, a module or a watch, for what an unloaded module left. */
#define UNLOADED_MARK " (UNLOADED)"

struct phrase {
	char text[640];
};

/* Appends to @phrase, after @joint unless it is empty so far. */
__printf(3, 4) void phrase_add(struct phrase *phrase, const char *joint, const char *format, ...);

/* "sh (198)", "sh (198, exited)" or "hardirq: f". @pid may be NO_PID. */
struct phrase task_words(const struct task *task, int pid, bool exited);

/* "work queued by f, in sh (198)"; "?" if it was not seen; and empty if @cause is NULL. */
struct phrase cause_words(const struct cause *cause);

#endif /* WHOCALLED_OUTPUT_PHRASE_H */
