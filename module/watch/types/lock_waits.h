/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The holds of the watch "locks". Each is one task's wait: its object is the lock, and its
 * handle is the task.
 *
 * A wait's time is charged piece by piece, to a row that has the waiter's caller and one
 * holder. A piece ends when a holder lets go, when the wait ends, and at each census.
 */
#ifndef WC_WATCH_TYPES_LOCK_WAITS_H
#define WC_WATCH_TYPES_LOCK_WAITS_H

#include "../hold_steps.h"
#include "lock_state.h"

/* A lock's owner, and who that was when it was read. A task that had exited is unknown. */
struct wc_owner {
	unsigned long word;	/* from wc_lock_state_owner() */
	pid_t tgid;
	struct wc_holder holder;
};

struct wc_wait {
	struct wc_hold hold;
	bool is_free;		/* the owner has let go, and the next one has not been seen */
	bool is_counted;	/* in some row's count */
	u8 doubts;		/* looks in a row at the lock's queue that did not find it */
	struct wc_owner owner;	/* who is being charged */
	struct wc_row *charged;	/* the owner's row, or NULL until it is needed */
	u64 charged_at;
	u64 spell;		/* what that row has had of this wait */
	unsigned long sleeps;	/* of a wait that no hook saw begin: its task's nvcsw */
};

/* The state of the watch. Only the first census writes it. */
struct wc_locks {
	bool misses_releases[2];	/* of mutexes, and of rwsems */
};

static __always_inline struct wc_wait *wc_hold_wait(struct wc_hold *hold)
{
	return hold ? container_of(hold, struct wc_wait, hold) : NULL;
}

/* A wait's kind is in the top of its hold's flags, so that a reader's copy has it too. */
#define WC_WAIT_KIND_SHIFT 30

static __always_inline struct wc_wanted wc_hold_wanted(const struct wc_hold *hold)
{
	return (struct wc_wanted){ hold->object, hold->flags >> WC_WAIT_KIND_SHIFT };
}

/* Any context. May @lock have a wait? The answer is sure for one that the current task began. */
static __always_inline bool wc_waits_may_have(const struct wc_watch *watch, unsigned long lock)
{
	return READ_ONCE(watch->table.buckets[wc_hold_table_bucket(&watch->table, lock)]);
}

/* These run in a hit, for the current task. */
void wc_waits_begin(struct wc_watch *watch, struct wc_hit *hit, struct wc_wanted wanted);
void wc_waits_end(struct wc_watch *watch, struct wc_hit *hit, unsigned long lock);
/* The task is about to let go of a mutex, or has just let go of an rwsem. */
void wc_waits_let_go(struct wc_watch *watch, struct wc_hit *hit, unsigned long lock, bool is_mutex);

/* The rest run in a transaction on the lock. */

/* Adds the wait of @task, which is asleep and the origin of the hit's walk. */
void wc_waits_adopt(struct wc_hold_txn *txn, enum wc_wait_kind kind, struct task_struct *task,
		    u64 since);

/* Reads the owner of a lock that @wait is queued for, and charges the time up to now. */
void wc_waits_update(struct wc_hold_txn *txn, struct wc_wait *wait);

/* Ends @wait, and charges nothing more. */
void wc_waits_drop(struct wc_hold_txn *txn, struct wc_wait *wait);

/* Any context. Fills @owner from a word that wc_lock_state_owner() gave. */
void wc_owner_identify(struct wc_owner *owner, unsigned long word);

/* Under RCU. The task that @owner names, or NULL if it has exited. */
struct task_struct *wc_owner_task(const struct wc_owner *owner);

#endif
