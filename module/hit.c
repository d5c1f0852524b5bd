// SPDX-License-Identifier: GPL-2.0-only
/* The per-CPU state of hits, and their recursion guard. */
#include <linux/slab.h>

#include "compat/rcu.h"
#include "hit.h"

#define WC_NESTED_LOCK_TRIES 100000

DEFINE_PER_CPU(struct wc_hit *, wc_hits);

/*
 * x86 runs breakpoints as NMIs, so a call of our own can get the second hit too.
 * That does no harm: it is a real call, and a third is refused.
 */
struct wc_hit *wc_hit_claim_nested(void)
{
	struct wc_hit *hit = raw_cpu_read(wc_hits) + 1;

	return in_nmi() && wc_hit_claim(hit) ? hit : NULL;
}

bool wc_hit_lock_contended(const struct wc_hit *hit, arch_spinlock_t *lock)
{
	unsigned int tries = WC_NESTED_LOCK_TRIES;

	while (!arch_spin_trylock(lock)) {
		if (hit->nested && !--tries)
			return false;
		cpu_relax();
	}
	return true;
}

struct wc_hit *wc_hit_enter_locked(arch_spinlock_t *lock)
{
	struct wc_hit *hit = wc_hit_enter();

	wc_hit_lock(hit, lock);
	return hit;
}

void wc_hit_exit_locked(struct wc_hit *hit, arch_spinlock_t *lock)
{
	arch_spin_unlock(lock);
	wc_hit_exit(hit);
}

void wc_hit_synchronize(void)
{
	wc_compat_synchronize_irqs_off();
}

size_t wc_hit_memory(void)
{
	return num_possible_cpus() * 2 * sizeof(struct wc_hit);
}

int wc_hit_init(void)
{
	struct wc_hit *pair;
	int cpu;

	for_each_possible_cpu(cpu) {
		pair = kcalloc_node(2, sizeof(*pair), GFP_KERNEL, cpu_to_node(cpu));
		if (!pair) {
			wc_hit_cleanup();
			return -ENOMEM;
		}
		pair[1].nested = true;
		per_cpu(wc_hits, cpu) = pair;
	}
	return 0;
}

void wc_hit_cleanup(void)
{
	int cpu;

	for_each_possible_cpu(cpu)
		kfree(per_cpu(wc_hits, cpu));
}
