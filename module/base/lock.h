/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The only kind of lock that a hit takes.
 *
 * A spinlock_t will not do. Lockdep and the tracers would call back into our
 * hooks from it, and a hit must be able to give up: the holder may be the hit
 * that this NMI interrupted, or a CPU that a panic has stopped for good.
 * Lock order: only a watch's shard lock is ever held while another wc_lock is taken.
 *
 * A waiter cannot leave a queue, so there is none. Instead a waiter that keeps losing
 * the race becomes the heir, and the others stand back until it has had the lock.
 */
#ifndef WC_BASE_LOCK_H
#define WC_BASE_LOCK_H

#include <linux/atomic.h>
#include <linux/smp.h>

#include "guard.h"

/* A zeroed lock is unlocked, so it needs no initialiser. */
struct wc_lock {
	atomic_t holder;	/* 1 + the holder's CPU; negated once a waiter has given up */
	atomic_t heir;		/* 1 + the CPU whose turn is next, or 0 */
};

static __always_inline bool wc_lock_try(struct wc_lock *lock)
{
	int free = 0;

	return atomic_try_cmpxchg_acquire(&lock->holder, &free, raw_smp_processor_id() + 1);
}

/* The slow path of wc_lock_acquire(). */
bool wc_lock_wait(struct wc_lock *lock);

/**
 * wc_lock_acquire() - Take a lock, waiting only for a bounded time
 * @lock: the lock
 *
 * Context: In a hit.
 * Return: false if this CPU holds @lock already, or if its holder seems to have stopped.
 */
static __always_inline bool __must_check wc_lock_acquire(struct wc_lock *lock)
{
	wc_assert_in_hit();
	return likely(!atomic_read(&lock->heir) && wc_lock_try(lock)) || wc_lock_wait(lock);
}

static __always_inline void wc_lock_release(struct wc_lock *lock)
{
	atomic_set_release(&lock->holder, 0);
}

/* Warns, on a kernel with lockdep, unless this CPU holds @lock. */
static __always_inline void wc_lock_assert_held(const struct wc_lock *lock)
{
	if (IS_ENABLED(CONFIG_LOCKDEP))
		WARN_ON_ONCE(abs(atomic_read(&lock->holder)) != raw_smp_processor_id() + 1);
}

/**
 * wc_lock_enter() - Begin a hit and take a lock, however long that takes
 * @lock: the lock
 *
 * Context: Process context, outside any hit. Does not sleep.
 * Return: The guard to give to wc_lock_exit().
 */
struct wc_guard *wc_lock_enter(struct wc_lock *lock);

/* Releases @lock and ends the hit that wc_lock_enter() began. */
void wc_lock_exit(struct wc_lock *lock, struct wc_guard *guard);

#endif
