// SPDX-License-Identifier: GPL-2.0-only
/* Allocates the per-CPU state of hits. */
#include "hit.h"

size_t wc_hit_memory(void)
{
	return num_possible_cpus() * 2 * sizeof(struct wc_hit);
}

int wc_hit_init(void)
{
	int cpu, err = wc_guard_init(sizeof(struct wc_hit));
	struct wc_hit *hit;

	if (err)
		return err;
	wc_for_each_hit(hit, cpu) {
		wc_walk_init(&hit->walk, hit->key.frames, &hit->scratch);
		hit->event.notes.text = hit->stack;
	}
	return 0;
}

void wc_hit_cleanup(void)
{
	wc_guard_cleanup();
}
