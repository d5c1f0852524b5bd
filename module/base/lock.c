// SPDX-License-Identifier: GPL-2.0-only
/* Waits for a lock that a hit needs, and gives up on a holder that has stopped. */
#include <linux/delay.h>
#include <linux/processor.h>
#include <linux/time64.h>

#include "lock.h"

/* A holder needs microseconds, so at first a waiter spins with no delay. */
#define WC_LOCK_SPINS		1000
/* Long enough for a holder whose virtual CPU has been preempted by the host. */
#define WC_LOCK_WAIT_US		USEC_PER_SEC
/* In an NMI or a panic the holder may well be stopped, and a crash dump is waiting. */
#define WC_LOCK_URGENT_WAIT_US	(10 * USEC_PER_MSEC)

bool wc_lock_wait(struct wc_lock *lock)
{
	long limit = in_nmi() || oops_in_progress ? WC_LOCK_URGENT_WAIT_US : WC_LOCK_WAIT_US;
	int holder, only_holder = atomic_read(&lock->holder);
	long waited_us;

	for (waited_us = -WC_LOCK_SPINS; ; waited_us++) {
		holder = atomic_read(&lock->holder);
		if (!holder && wc_lock_try(lock))
			return true;
		if (holder < 0 || holder == raw_smp_processor_id() + 1)
			return false;
		if (holder != only_holder)
			only_holder = 0;
		if (waited_us == limit)
			break;
		if (waited_us < 0)
			cpu_relax();
		else
			udelay(1);
	}
	/*
	 * If the lock never changed hands, mark its holder as stopped, so that later hits
	 * fail without waiting. If the holder does run again, wc_lock_release() clears the mark.
	 */
	atomic_cmpxchg(&lock->holder, only_holder, -only_holder);
	return false;
}

struct wc_guard *wc_lock_enter(struct wc_lock *lock)
{
	struct wc_guard *guard;

	for (;;) {
		guard = wc_guard_enter();
		if (wc_lock_acquire(lock))
			return guard;
		wc_guard_exit(guard);
		cpu_relax();
	}
}

void wc_lock_exit(struct wc_lock *lock, struct wc_guard *guard)
{
	wc_lock_release(lock);
	wc_guard_exit(guard);
}
