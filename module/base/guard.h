/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The recursion guard, which every pass through a hook (a "hit") holds.
 *
 * A hit runs with interrupts off, so only two things can nest inside it: an NMI,
 * and a hook on a function that the hit itself calls. Each CPU therefore has two
 * guards, and the second is for NMIs. "In a hit" in a comment means that a guard
 * is held: any context, with no sleeping and no allocation.
 */
#ifndef WC_BASE_GUARD_H
#define WC_BASE_GUARD_H

#include <linux/irqflags.h>
#include <linux/percpu.h>

#include "hints.h"

/* The first member of a larger per-CPU struct, whose size is passed to wc_guard_init(). */
struct wc_guard {
	bool busy;
	unsigned long irq_flags;
	struct wc_guard *nmi;		/* this CPU's NMI guard; NULL in the NMI guard itself */
};

DECLARE_PER_CPU(struct wc_guard *, wc_guards);

/* Marks one of this CPU's guards as busy, or returns false if it already is. Interrupts off. */
static __always_inline bool wc_guard_claim(struct wc_guard *guard)
{
	if (unlikely(guard->busy))
		return false;
	guard->busy = true;
	barrier();
	return true;
}

/**
 * wc_guard_claim_nested() - Claim the NMI guard, when the first one is busy
 *
 * Context: Interrupts off.
 * Return: The guard, or NULL on recursion.
 */
struct wc_guard *wc_guard_claim_nested(void);

static __always_inline void wc_guard_release(struct wc_guard *guard)
{
	barrier();
	guard->busy = false;
}

/**
 * wc_guard_enter() - Turn interrupts off and claim a guard
 *
 * Context: Any.
 * Return: The guard; or NULL on recursion, with interrupts as they were.
 */
static __always_inline struct wc_guard *wc_guard_enter(void)
{
	struct wc_guard *guard;
	unsigned long flags;

	raw_local_irq_save(flags);
	guard = raw_cpu_read(wc_guards);
	wc_assume(guard);
	if (!wc_guard_claim(guard)) {
		guard = wc_guard_claim_nested();
		if (!guard) {
			raw_local_irq_restore(flags);
			return NULL;
		}
	}
	guard->irq_flags = flags;
	return guard;
}

static __always_inline void wc_guard_exit(struct wc_guard *guard)
{
	unsigned long flags = guard->irq_flags;

	wc_guard_release(guard);
	raw_local_irq_restore(flags);
}

/* Warns, on a kernel with lockdep, unless this CPU is in a hit. */
static __always_inline void wc_assert_in_hit(void)
{
	if (IS_ENABLED(CONFIG_LOCKDEP))
		WARN_ON_ONCE(!raw_cpu_read(wc_guards)->busy && !raw_cpu_read(wc_guards)->nmi->busy);
}

/**
 * wc_guard_synchronize() - Wait until every hit that has begun has ended
 *
 * Context: Sleeps.
 */
void wc_guard_synchronize(void);

/**
 * wc_guard_init() - Allocate each CPU's two guards
 * @size: the size of the struct that embeds each guard as its first member; it is zeroed
 *
 * Context: Sleeps.
 * Return: 0 or -ENOMEM.
 */
int wc_guard_init(size_t size);
void wc_guard_cleanup(void);

#endif
