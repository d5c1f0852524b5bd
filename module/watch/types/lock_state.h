/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What the kernel's own state says of a mutex or an rwsem: who has it, and who is in its queue.
 * Nothing here takes the lock's wait_lock or faults, so the lock may have been freed.
 */
#ifndef WC_WATCH_TYPES_LOCK_STATE_H
#define WC_WATCH_TYPES_LOCK_STATE_H

#include "../../count/hit.h"

/* A lock, and what a waiter asks of it. */
struct wc_wanted {
	unsigned long lock;		/* its address, with no tag */
	enum wc_wait_kind kind;
};

/* An owner is WC_HOLDER_UNKNOWN, WC_HOLDER_NONE, WC_HOLDER_READERS, or a task's address. */
static inline bool wc_owner_is_task(unsigned long owner)
{
	return owner >= WC_HOLDER_TASK;
}

/* Any context. Who has the lock now. */
unsigned long wc_lock_state_owner(struct wc_wanted wanted);

/* Any context. Was it readers that last had the rwsem at @lock? */
bool wc_lock_state_had_readers(unsigned long lock);

/* Any context. Is a task spinning for the lock, before it joins the queue? */
bool wc_lock_state_has_spinner(struct wc_wanted wanted);

/* Any context. Is the task at @task in the lock's queue? A queue that moves can give a false no. */
bool wc_lock_state_queues(struct wc_wanted wanted, unsigned long task);

/* Under RCU. The task that @owner points to, or NULL if no task is there any more. */
struct task_struct *wc_lock_state_task(unsigned long owner);

/**
 * wc_lock_state_wanted() - Find the lock for which a sleeping task waits
 * @hit: the current hit, whose walk is left with the task as its origin
 * @task: a task that is asleep
 * @wanted: receives the lock
 *
 * Context: In a hit, under RCU and @task's pi_lock.
 * Return: 0; -ENOENT if it does not sleep in a lock; or -EAGAIN if the lock was not found.
 */
int wc_lock_state_wanted(struct wc_hit *hit, struct task_struct *task, struct wc_wanted *wanted);

#endif
