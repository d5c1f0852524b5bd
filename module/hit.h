/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The state of one pass through a hook.
 *
 * A hit runs with interrupts off, so the only thing that can nest inside it,
 * other than our own calls to a hooked function, is an NMI. Each CPU therefore
 * has two of these. "In a hit" in a comment means between wc_hit_enter() and
 * wc_hit_exit(): any context, with no sleeping and no allocation.
 */
#ifndef WC_HIT_H
#define WC_HIT_H

#include <linux/irqflags.h>
#include <linux/kallsyms.h>
#include <linux/percpu.h>
#include <linux/spinlock.h>

#include "../trace/strings.h"
#include "key.h"
#include "sites.h"
#include "unwind/walk.h"

/* A symbol as the kernel prints it, with room for WC_TAIL_SUFFIX. */
#define WC_SYMBOL_SIZE	(KSYM_SYMBOL_LEN + sizeof(WC_TAIL_SUFFIX))
/* The text of a stack in an event: with the rest, it fits a ring buffer page. */
#define WC_STACK_SIZE	2816

struct wc_hit {
	bool busy;
	bool nested;			/* this is the CPU's second one */
	unsigned long irq_flags;
	const void *data;		/* registers, or a tracepoint's record */
	struct wc_counter *counters;	/* this CPU's */
	/* Copies of what never changes, to be reached from the one pointer. */
	struct wc_site_table sites;
	struct wc_row_table rows;
	s64 operand;			/* the last one that was read */
	struct wc_walk walk;
	unsigned int caller_level;	/* where in key.frames the caller was found */
	struct wc_key key;

	/* For the slow paths. */
	u64 unkept[WC_WALK_ROOM];	/* the site's key, for a frame that is WC_SYMBOL_UNKEPT */
	struct wc_event_caller event;	/* not on the stack, which would be zeroed and guarded */
	struct wc_site site;		/* a site that is not in the cache */
	char symbol[WC_SYMBOL_SIZE];
	char stack[WC_STACK_SIZE];
};

DECLARE_PER_CPU(struct wc_hit *, wc_hits);

#define wc_for_each_hit(hit, cpu) \
	for_each_possible_cpu(cpu) \
		for (hit = per_cpu(wc_hits, cpu); hit < per_cpu(wc_hits, cpu) + 2; hit++)

/* With interrupts off. Takes one of this CPU's hits, unless it is under way. */
static __always_inline bool wc_hit_claim(struct wc_hit *hit)
{
	if (unlikely(hit->busy))
		return false;
	hit->busy = true;
	barrier();
	return true;
}

/* When the first is: takes the second, or returns NULL if this is the first one's own doing. */
struct wc_hit *wc_hit_claim_nested(void);

static __always_inline void wc_hit_release(struct wc_hit *hit)
{
	barrier();
	hit->busy = false;
}

/* Any context. Returns NULL, with interrupts as they were, on recursion. */
static __always_inline struct wc_hit *wc_hit_enter(void)
{
	struct wc_hit *hit;
	unsigned long flags;

	raw_local_irq_save(flags);
	hit = raw_cpu_read(wc_hits);
	if (!wc_hit_claim(hit)) {
		hit = wc_hit_claim_nested();
		if (!hit) {
			raw_local_irq_restore(flags);
			return NULL;
		}
	}
	hit->irq_flags = flags;
	return hit;
}

static __always_inline void wc_hit_exit(struct wc_hit *hit)
{
	unsigned long flags = hit->irq_flags;

	wc_hit_release(hit);
	raw_local_irq_restore(flags);
}

/*
 * Every lock that a hit may need is an arch_spinlock_t, which lockdep and the
 * tracers do not call back from, and is taken only in a hit. So its holder is
 * another CPU that will soon let go, unless this hit is nested: then it may be
 * the hit below us, and we give up after a while. Only a
 * watch's lock is ever held around another.
 */
bool wc_hit_lock_contended(const struct wc_hit *hit, arch_spinlock_t *lock);

static inline bool wc_hit_lock(const struct wc_hit *hit, arch_spinlock_t *lock)
{
	return arch_spin_trylock(lock) || wc_hit_lock_contended(hit, lock);
}

/* For process context: enters a hit and takes @lock, which cannot fail there. */
struct wc_hit *wc_hit_enter_locked(arch_spinlock_t *lock);
void wc_hit_exit_locked(struct wc_hit *hit, arch_spinlock_t *lock);

/* Sleeps until every hit that has begun has ended. */
void wc_hit_synchronize(void);

size_t wc_hit_memory(void);
int wc_hit_init(void);
void wc_hit_cleanup(void);

#endif
