/* SPDX-License-Identifier: GPL-2.0-only */
/* Per-CPU statistics of a probe or watch: mostly hits that were filtered out or lost. */
#ifndef WC_BASE_HIT_STATS_H
#define WC_BASE_HIT_STATS_H

#include <linux/percpu.h>

enum wc_hit_stat {
	WC_HITS_SEEN,		/* watches only; a probe's total is counted + filtered + lost */
	WC_HITS_FILTERED,
	WC_HITS_UNSENT,		/* counted, but with no event: RCU was not watching */
	WC_HITS_REPLACED,	/* a handle was acquired again while held: its release was missed */
	WC_LOST_RECURSION,	/* the hooked function was called from inside a hit */
	WC_LOST_MISSED,		/* the kernel's kprobe code could not deliver it */
	WC_LOST_FAULT,		/* an operand pointed to unreadable memory */
	WC_LOST_CUT,		/* a string was too long for a glob to decide */
	WC_LOST_UNRETURNED,	/* a followed call's task exited, or its module was unloaded */
	WC_LOST_FULL,		/* no room for a hold */
	WC_LOST_BUSY,		/* wc_lock_acquire() gave up on a watch's lock */
	WC_NR_HIT_STATS,
	WC_FIRST_LOSS = WC_LOST_RECURSION,
};

struct wc_hit_counts {
	u64 of[WC_NR_HIT_STATS];
};

struct wc_hit_stats {
	struct wc_hit_counts __percpu *counts;
	struct wc_hit_counts cleared;	/* the sums at the last clear; under wc_mutex */
};

/* Any context. */
static __always_inline void wc_hit_stats_add(struct wc_hit_stats *stats, enum wc_hit_stat stat,
					     u64 count)
{
	this_cpu_add(stats->counts->of[stat], count);
}

/**
 * wc_hit_stats_read() - Sum each statistic over all CPUs, since the last clear
 * @stats: the statistics
 * @sums: filled with the sums
 *
 * Context: Under wc_mutex.
 * Return: The number of lost hits, of all kinds together.
 */
u64 wc_hit_stats_read(const struct wc_hit_stats *stats, struct wc_hit_counts *sums);

/**
 * wc_hit_stats_clear() - Make the statistics read as zero from now on
 * @stats: the statistics
 *
 * Only records a baseline, so hits may update the per-CPU counts meanwhile.
 *
 * Context: Under wc_mutex.
 */
void wc_hit_stats_clear(struct wc_hit_stats *stats);

/* Allocates the per-CPU counts of a zeroed @stats. Sleeps. Returns 0 or -ENOMEM. */
int wc_hit_stats_init(struct wc_hit_stats *stats);
void wc_hit_stats_cleanup(struct wc_hit_stats *stats);

#endif
