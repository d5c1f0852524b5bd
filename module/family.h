/* SPDX-License-Identifier: GPL-2.0-only */
/* A process and its descendants, followed through every fork. */
#ifndef WC_FAMILY_H
#define WC_FAMILY_H

#include <linux/sched.h>
#include <linux/threads.h>

#include "hook/tap.h"

struct wc_family {
	struct wc_tap forks;
	unsigned long members[BITS_TO_LONGS(PID_MAX_LIMIT)];	/* by process id */
};

/* Any context. */
static inline bool wc_family_has(const struct wc_family *family, const struct task_struct *task)
{
	return test_bit(task->tgid, family->members);
}

/* Under wc_mutex. Call wc_taps_settle() between stopping and freeing. */
struct wc_family *wc_family_new(pid_t head, struct wc_refusal *why);
void wc_family_stop(struct wc_family *family);
void wc_family_free(struct wc_family *family);

#endif
