/* SPDX-License-Identifier: GPL-2.0-only */
/* A cause: who handed over the work that a callback is doing. cause/follow.h finds it. */
#ifndef WC_BASE_CAUSE_H
#define WC_BASE_CAUSE_H

#include <linux/sched.h>

#include "../../trace/abi.h"

#define WC_HANDOFF_ID(id, ...) WC_HANDOFF_##id,
enum wc_handoff { WC_HANDOFFS(WC_HANDOFF_ID) };

/* Part of a key, so it has no padding. It is all zeroes if the hand-off was not seen. */
struct wc_cause {
	char comm[TASK_COMM_LEN];
	pid_t pid, tgid;	/* of the task that began it; both -1 if an interrupt did */
	u32 origin;		/* slot of the row that has its caller, stack and interrupt */
	u16 kind;		/* enum wc_handoff: the first hand-off */
	u8 hops;		/* hand-offs since, counting that one */
	bool cut;		/* it began in a callback whose own cause was not followed */
};

#endif
