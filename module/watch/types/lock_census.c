// SPDX-License-Identifier: GPL-2.0-only
/* Finds waiters among the sleeping tasks, and checks each wait against its lock's queue. */
#include <linux/delay.h>

#include "../../compat/locks.h"
#include "../../unwind/sleeper.h"
#include "lock_census.h"
#include "lock_waits.h"

/* A queue is read without its lock, so a difference must last for this many looks. */
#define WC_LOOKS 4

static void adopt(struct task_struct *task, unsigned int state, void *data)
{
	struct wc_census *census = data;
	struct wc_watch *watch = census->watch;
	struct wc_wanted wanted;
	struct wc_hold_txn txn;
	struct wc_hit *hit;
	int err;

	if (state & TASK_NOLOAD || !wc_filter_passes_task(&watch->entry.filter, task))
		return;
	hit = wc_hit_enter();
	err = wc_lock_state_wanted(hit, task, &wanted);
	wc_hit_exit(hit);
	census->incomplete |= err == -EAGAIN;
	if (err)
		return;
	wc_txn_enter(&txn, watch, wanted.lock);
	if (!wc_txn_find(&txn, (unsigned long)task)) {
		wc_walk_from_sleeper(&txn.hit->walk, task);
		wc_waits_adopt(&txn, wanted.kind, task,
			       census->is_first ? watch->entry.since : wc_txn_now(&txn));
	}
	wc_txn_exit(&txn);
}

/* A followed call may be spinning for the lock, and not be in its queue yet. */
static bool is_waiting(const struct wc_wait *wait)
{
	struct wc_wanted wanted = wc_hold_wanted(&wait->hold);

	return wc_lock_state_queues(wanted, wait->hold.handle) ||
	       (__is_defined(WC_WAITS_BY_CALLS) && !(wait->hold.flags & WC_HOLD_OLDER) &&
		wc_lock_state_has_spinner(wanted));
}

static void audit(struct wc_census *census, struct wc_hold_txn *txn, struct wc_wait *wait)
{
	if (is_waiting(wait)) {
		wait->doubts = 0;
		wc_waits_update(txn, wait);
	} else if (++wait->doubts < WC_LOOKS) {
		census->disputed = true;
	} else {
		wc_waits_drop(txn, wait);
	}
}

/*
 * Audits the bucket's oldest wait whose id is above *@id, or returns false if there is none.
 * The first call sets *@last, so that waits which begin meanwhile cannot keep the walk going.
 */
static bool audit_next(struct wc_census *census, unsigned int bucket, u64 *id, u64 *last)
{
	struct wc_hold *hold, *next = NULL;
	struct wc_hold_txn txn;

	wc_txn_enter_bucket(&txn, census->watch, bucket);
	*last = *last ?: txn.shard->last_id;
	/* The newest hold is first. */
	for (hold = *txn.bucket; hold && hold->id > *id; hold = hold->next)
		if (hold->id <= *last)
			next = hold;
	if (next) {
		*id = next->id;
		txn.object = next->object;
		audit(census, &txn, wc_hold_wait(next));
	}
	wc_txn_exit(&txn);
	return next;
}

/* One wait at a time, as each takes a walk along a queue with interrupts off. */
static void audit_all(struct wc_census *census)
{
	struct wc_hold_table *table = &census->watch->table;
	unsigned int bucket;

	for (bucket = 0; bucket < wc_hold_table_buckets(table); bucket++) {
		u64 id = 0, last = 0;

		while (READ_ONCE(table->buckets[bucket]) && audit_next(census, bucket, &id, &last))
			cond_resched();
	}
}

void wc_lock_census(struct wc_census *census)
{
	bool searches = true;
	unsigned int look;

	for (look = 1; ; look++) {
		census->incomplete = false;
		census->disputed = false;
		if (searches)
			wc_sleepers_visit(adopt, census);
		searches = census->incomplete;
		audit_all(census);
		if (look == WC_LOOKS || !(census->incomplete || census->disputed))
			break;
		usleep_range(USEC_PER_MSEC << look, (USEC_PER_MSEC << look) + USEC_PER_MSEC);
	}
	/* With proxy execution a mutex's waiter stays on its run queue, and so is no sleeper. */
	census->incomplete |= !WC_OWN_UNWINDER || IS_ENABLED(CONFIG_SCHED_PROXY_EXEC);
}
