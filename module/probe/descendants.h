/* SPDX-License-Identifier: GPL-2.0-only */
/* A process and its descendants, followed through every fork. */
#ifndef WC_PROBE_DESCENDANTS_H
#define WC_PROBE_DESCENDANTS_H

#include <linux/sched.h>
#include <linux/threads.h>

#include "../hook/tap.h"

struct wc_descendants {
	struct wc_tap forks;
	unsigned long members[BITS_TO_LONGS(PID_MAX_LIMIT)];	/* by process id */
};

/* Any context. */
static inline bool wc_descendants_has(const struct wc_descendants *descendants, const struct task_struct *task)
{
	return test_bit(task->tgid, descendants->members);
}

/* Under wc_mutex. Call wc_taps_settle() between stopping and freeing. */
struct wc_descendants *wc_descendants_new(pid_t head, struct wc_refusal *why);
void wc_descendants_stop(struct wc_descendants *descendants);
void wc_descendants_free(struct wc_descendants *descendants);

#endif
