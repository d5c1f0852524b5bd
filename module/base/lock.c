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
/* A waiter becomes the heir after this many spins, if no other waiter is. */
#define WC_LOCK_HEIR_SPINS	100
/* An heir that leaves the lock free for this long has been stopped, and loses its turn. */
#define WC_LOCK_HEIR_US		100

static bool wait(struct wc_lock *lock, int self)
{
	long limit = in_nmi() || oops_in_progress ? WC_LOCK_URGENT_WAIT_US : WC_LOCK_WAIT_US;
	int holder, heir, only_holder = atomic_read(&lock->holder);
	long waited_us, free_us = 0;

	for (waited_us = -WC_LOCK_SPINS; ; waited_us++) {
		holder = atomic_read(&lock->holder);
		heir = atomic_read(&lock->heir);
		if (!holder && (!heir || heir == self) && wc_lock_try(lock))
			return true;
		if (holder < 0 || holder == self)
			return false;
		if (holder != only_holder)
			only_holder = 0;
		if (waited_us == limit)
			break;
		free_us = holder || waited_us < 0 ? 0 : free_us + 1;
		if (heir ? free_us > WC_LOCK_HEIR_US :
			   waited_us + WC_LOCK_SPINS >= WC_LOCK_HEIR_SPINS)
			atomic_cmpxchg(&lock->heir, heir, self);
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

bool wc_lock_wait(struct wc_lock *lock)
{
	int self = raw_smp_processor_id() + 1;
	bool taken = wait(lock, self);

	atomic_cmpxchg(&lock->heir, self, 0);
	return taken;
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
