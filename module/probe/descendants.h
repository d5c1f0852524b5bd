/* SPDX-License-Identifier: GPL-2.0-only */
/* A process and its descendants, followed through every fork. */
#ifndef WC_PROBE_DESCENDANTS_H
#define WC_PROBE_DESCENDANTS_H

#include <linux/sched.h>
#include <linux/sizes.h>
#include <linux/threads.h>
#include <linux/workqueue.h>

#include "../base/lock.h"
#include "../hook/tap.h"

#define WC_PIDS_A_CHUNK	(SZ_4K * BITS_PER_BYTE)
#define WC_SPARE_CHUNKS	2

struct wc_descendants {
	/* A bit for each tgid. Chunks that never had a member all point to one chunk of zeroes. */
	unsigned long *chunks[DIV_ROUND_UP(PID_MAX_LIMIT, WC_PIDS_A_CHUNK)];
	struct wc_tap forks;
	atomic_t missed;		/* children not recorded, for lack of a spare chunk */

	/*
	 * The fork probe cannot allocate, so a work item keeps spare chunks ready.
	 * The lock guards the spares, and stores to chunks[].
	 */
	struct wc_lock lock;
	unsigned long *spares[WC_SPARE_CHUNKS];
	unsigned int nr_spares;
	struct work_struct refill;
};

/* Any context. */
static __always_inline bool wc_descendants_has(const struct wc_descendants *descendants,
					       unsigned int tgid)
{
	return test_bit(tgid % WC_PIDS_A_CHUNK,
			READ_ONCE(descendants->chunks[tgid / WC_PIDS_A_CHUNK]));
}

/**
 * wc_descendants_new() - Start following a process and its descendants
 * @head: the process, or one of its threads
 * @why: receives the reason for a failure
 *
 * Context: Sleeps, under wc_mutex.
 * Return: The set, or an ERR_PTR().
 */
struct wc_descendants *wc_descendants_new(pid_t head, struct wc_refusal *why);

/* Stops following forks. @descendants may be NULL. Sleeps, under wc_mutex. */
void wc_descendants_stop(struct wc_descendants *descendants);

/* Call after wc_descendants_stop() and wc_taps_settle(). Takes NULL. Sleeps, under wc_mutex. */
void wc_descendants_free(struct wc_descendants *descendants);

#endif
