/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Chooses the targets to probe in place of an inlined function. */
#ifndef WHOCALLED_CMD_INSTEAD_H
#define WHOCALLED_CMD_INSTEAD_H

#include "debuginfo/inlines.h"
#include "kernel/session.h"

/* Decides which targets can be probed. Zero-initialise it, and set at most session or is_offline. */
struct judge {
	struct session *session;	/* ask the module */
	bool is_offline;		/* the kernel is not the running one: trust its debug info */
	struct map functions;		/* otherwise the kernel's list, read on first use */
};

/* Adds ". Probe instead A (...) or B (...)" to @text, if any target will do. */
void instead_describe(struct judge *judge, const char *function, const struct inlines *inlines,
		      struct words *text);

void judge_free(struct judge *judge);

#endif /* WHOCALLED_CMD_INSTEAD_H */
