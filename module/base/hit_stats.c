// SPDX-License-Identifier: GPL-2.0-only
/* Sums and clears the per-CPU counts of filtered and lost hits. */
#include "hit_stats.h"
#include "mutex.h"

u64 wc_hit_stats_read(const struct wc_hit_stats *stats, struct wc_hit_counts *sums)
{
	unsigned int stat, cpu;
	u64 lost = 0;

	lockdep_assert_held(&wc_mutex);
	for (stat = 0; stat < WC_NR_HIT_STATS; stat++) {
		sums->of[stat] = -stats->cleared.of[stat];
		for_each_possible_cpu(cpu)
			sums->of[stat] += READ_ONCE(per_cpu_ptr(stats->counts, cpu)->of[stat]);
		if (stat >= WC_FIRST_LOSS)
			lost += sums->of[stat];
	}
	return lost;
}

void wc_hit_stats_clear(struct wc_hit_stats *stats)
{
	struct wc_hit_counts sums;
	unsigned int stat;

	lockdep_assert_held(&wc_mutex);
	wc_hit_stats_read(stats, &sums);
	for (stat = 0; stat < WC_NR_HIT_STATS; stat++)
		stats->cleared.of[stat] += sums.of[stat];
}

int wc_hit_stats_init(struct wc_hit_stats *stats)
{
	stats->counts = alloc_percpu(struct wc_hit_counts);
	return stats->counts ? 0 : -ENOMEM;
}

void wc_hit_stats_cleanup(struct wc_hit_stats *stats)
{
	free_percpu(stats->counts);
}
