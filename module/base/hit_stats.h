/* SPDX-License-Identifier: GPL-2.0-only */
/* What became of the hits that are in no row. */
#ifndef WC_BASE_HIT_STATS_H
#define WC_BASE_HIT_STATS_H

#include <linux/percpu.h>

enum wc_hit_stat {
	WC_HITS_SEEN,		/* kept by watches; a probe's are the sum of the rest and its rows */
	WC_HITS_FILTERED,
	WC_HITS_UNSENT,		/* counted, but with no event: RCU was not watching */
	WC_HITS_REPLACED,	/* a live key was acquired again, so its release was missed */
	WC_LOST_RECURSION,	/* the call was our own */
	WC_LOST_MISSED,		/* the kernel's kprobe code could not deliver it */
	WC_LOST_FAULT,		/* an operand led to memory that cannot be read */
	WC_LOST_FULL,		/* no room for a hold */
	WC_LOST_BUSY,		/* an NMI found a hold's lock taken */
	WC_NR_HIT_STATS,
	WC_FIRST_LOSS = WC_LOST_RECURSION,
};

struct wc_hit_counts {
	u64 of[WC_NR_HIT_STATS];
};

struct wc_hit_stats {
	struct wc_hit_counts __percpu *counts;
	struct wc_hit_counts cleared;	/* what they stood at when last cleared; under wc_mutex */
};

/* Any context. */
static __always_inline void wc_hit_stats_add(struct wc_hit_stats *stats, enum wc_hit_stat stat, u64 count)
{
	this_cpu_add(stats->counts->of[stat], count);
}

/* Under wc_mutex. Returns the sum of the losses. */
u64 wc_hit_stats_read(const struct wc_hit_stats *stats, struct wc_hit_counts *sums);
void wc_hit_stats_clear(struct wc_hit_stats *stats);

int wc_hit_stats_init(struct wc_hit_stats *stats);
void wc_hit_stats_cleanup(struct wc_hit_stats *stats);

#endif
