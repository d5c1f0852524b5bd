// SPDX-License-Identifier: GPL-2.0-only
/* Begins and ends waits for locks, and charges their time to the holders. */
#include "../../base/peek.h"
#include "../../compat/locks.h"
#include "lock_waits.h"

struct task_struct *wc_owner_task(const struct wc_owner *owner)
{
	struct task_struct *task;

	if (owner->holder.kind != WC_HOLDER_TASK)
		return NULL;
	task = wc_lock_state_task(owner->word);
	/* Another task may have its memory by now. A thread that execs takes its leader's pid. */
	return task && (task->pid == owner->holder.pid || task->pid == owner->tgid) ? task : NULL;
}

void wc_owner_identify(struct wc_owner *owner, unsigned long word)
{
	struct task_struct *task;

	*owner = (struct wc_owner){ .word = word };
	if (!wc_owner_is_task(word)) {
		owner->holder.kind = word;
		return;
	}
	rcu_read_lock();
	task = word == (unsigned long)current ? current : wc_lock_state_task(word);
	if (task) {
		owner->tgid = task->tgid;
		owner->holder.kind = WC_HOLDER_TASK;
		owner->holder.pid = task->pid;
		memcpy(owner->holder.comm, task->comm, TASK_COMM_LEN);
	}
	rcu_read_unlock();
}

/* The row for @wait's caller and its owner. This overwrites the hit's key. */
static struct wc_row *find_row(struct wc_hold_txn *txn, const struct wc_wait *wait)
{
	static const struct wc_holder unknown = { WC_HOLDER_UNKNOWN };
	const struct wc_locks *locks = txn->watch->state;
	struct wc_tally *tally = txn->watch->entry.tally;
	const struct wc_holder *holder = &wait->owner.holder;
	enum wc_wait_kind kind = wc_hold_wanted(&wait->hold).kind;
	struct wc_key *key = &txn->hit->key;

	if (unlikely(wait->hold.row == &tally->overflow))
		return &tally->overflow;
	if (unlikely(holder->kind == WC_HOLDER_NONE ||
		     READ_ONCE(locks->misses_releases[kind != WC_WAIT_MUTEX])))
		holder = &unknown;
	wc_row_key(wait->hold.row, key);
	wc_key_set_wait(key, kind, holder);
	/* Short-lived holders would fill the table of rows, and leave none for new callers. */
	if (holder->kind == WC_HOLDER_TASK && unlikely(wc_tally_has_half(tally)) &&
	    !wc_counts_find(txn->hit, tally, key->first, key->depth))
		wc_key_set_wait(key, kind, &unknown);
	return wc_counts_row(txn->hit, tally, key->first, key->depth);
}

static __always_inline struct wc_row *charged_row(struct wc_hold_txn *txn, struct wc_wait *wait)
{
	return wait->charged ?: (wait->charged = find_row(txn, wait));
}

/* Charges the time since the last charge to the wait's owner. */
static void charge(struct wc_hold_txn *txn, struct wc_wait *wait)
{
	u64 piece = wc_elapsed(wait->charged_at, wc_txn_now(txn));
	struct wc_row *row = charged_row(txn, wait);
	struct wc_counter *counter = &txn->hit->counters[row->slot];

	if (!wait->is_counted)
		local64_inc(&counter->count);
	local64_add(piece, &counter->sum);
	wait->is_counted = true;
	wait->charged_at += piece;
	wait->spell += piece;
	wc_row_stretch(row, WC_STAT_MAX, wait->spell);
}

/* Charges the owner for the last time, and says so in an event. */
static void hand_over(struct wc_hold_txn *txn, struct wc_wait *wait)
{
	charge(txn, wait);
	if (trace_hold_enabled()) {
		wc_row_key(wait->charged, &txn->hit->key);
		wc_txn_report(txn, "handover", &wait->hold, 1, 1);
	}
}

/*
 * Charges the owner @word from the last charge on. @known caches an owner for the other waits
 * on the lock, and its word is WC_HOLDER_UNKNOWN at first.
 */
static void set_owner(struct wc_wait *wait, unsigned long word, struct wc_owner *known)
{
	if (known->word != word)
		wc_owner_identify(known, word);
	if (wait->owner.word != word || wait->owner.holder.pid != known->holder.pid) {
		wait->owner = *known;
		wait->charged = NULL;
		wait->spell = 0;
	}
	wait->is_free = false;
}

/* Is the owner @word what @wait would find if it had just been given the lock? */
static bool is_granted(const struct wc_wait *wait, unsigned long word)
{
	if (wc_hold_wanted(&wait->hold).kind == WC_WAIT_READ)
		return word == WC_HOLDER_READERS;
	return word == wait->hold.handle;
}

/* The lock is seen to have the owner @word. */
static void see_owner(struct wc_hold_txn *txn, struct wc_wait *wait, unsigned long word,
		      struct wc_owner *known)
{
	/* An owner that has not let go keeps its name, whoever has its task_struct by now. */
	if (word == WC_HOLDER_NONE || (word == wait->owner.word && !wait->is_free))
		return;
	/* The time that a waiter takes to wake up goes to the owner that woke it. */
	if (is_granted(wait, word))
		return;
	/* An rwsem can have its next owner before the hook on its release has run. */
	if (!wait->is_free)
		hand_over(txn, wait);
	set_owner(wait, word, known);
}

void wc_waits_update(struct wc_hold_txn *txn, struct wc_wait *wait)
{
	struct wc_owner known = {};

	see_owner(txn, wait, wc_lock_state_owner(wc_hold_wanted(&wait->hold)), &known);
	charge(txn, wait);
}

void wc_waits_drop(struct wc_hold_txn *txn, struct wc_wait *wait)
{
	if (trace_hold_enabled())
		wc_row_key(charged_row(txn, wait), &txn->hit->key);
	/* Leaves no time for the engine to add to the row of the caller alone. */
	wait->hold.since = wc_txn_now(txn);
	wc_txn_drop(txn, &wait->hold);
}

/* An earlier wait may know an owner that has exited since. */
static void find_owner(struct wc_hold_txn *txn, struct wc_wait *wait)
{
	unsigned long word = wc_lock_state_owner(wc_hold_wanted(&wait->hold));
	struct wc_wait *other = wc_hold_wait(wc_txn_next(txn, wait->hold.next));

	if (other && other->owner.word == word && !other->is_free)
		wait->owner = other->owner;
	else
		wc_owner_identify(&wait->owner, word);
	wait->is_free = word == WC_HOLDER_NONE;
}

/* Not wc_txn_take(), which would count the wait in the row of the caller alone. */
static __always_inline struct wc_wait *add(struct wc_hold_txn *txn, enum wc_wait_kind kind,
					   const struct task_struct *task, u32 flags, u64 since)
{
	const struct wc_change change = {
		.handle = (unsigned long)task,
		.flags = flags | (u32)kind << WC_WAIT_KIND_SHIFT,
	};
	struct wc_wait *wait = wc_hold_wait(wc_txn_add(txn, &change));

	if (unlikely(!wait))
		return NULL;
	wc_txn_set(txn, &wait->hold, 1);
	wc_task_set(&wait->hold.task, task);
	wait->hold.row = wc_watch_caller(txn->watch, txn->hit);
	wait->hold.since = since;
	wait->is_counted = false;
	wait->doubts = 0;
	wait->charged = NULL;
	wait->charged_at = since;
	wait->spell = 0;
	find_owner(txn, wait);
	return wait;
}

void wc_waits_adopt(struct wc_hold_txn *txn, enum wc_wait_kind kind, struct task_struct *task,
		    u64 since)
{
	struct wc_wait *wait = add(txn, kind, task, WC_HOLD_OLDER, since);

	if (wait)
		wait->sleeps = task->nvcsw;
}

void wc_waits_begin(struct wc_watch *watch, struct wc_hit *hit, struct wc_wanted wanted)
{
	struct wc_hold_txn txn;
	struct wc_wait *wait;

	if (!wc_watch_admits(watch, hit) || !wc_txn_begin(&txn, watch, hit, wanted.lock))
		return;
	wait = wc_hold_wait(wc_txn_find(&txn, (unsigned long)current));
	if (unlikely(wait)) {
		/* The tracepoint fires again when a mutex's first waiter goes back to sleep. */
		if (__is_defined(WC_WAITS_BY_TRACEPOINTS) && wanted.kind == WC_WAIT_MUTEX)
			goto out;
		if (!(wait->hold.flags & WC_HOLD_OLDER))
			wc_hit_stats_add(&watch->entry.stats, WC_HITS_REPLACED, 1);
		wc_waits_drop(&txn, wait);
	}
	wait = add(&txn, wanted.kind, current, 0, wc_txn_now(&txn));
	if (wait && trace_hold_enabled()) {
		wc_key_set_wait(&hit->key, wanted.kind, &wait->owner.holder);
		wc_txn_report(&txn, "acquire", &wait->hold, 0, 1);
	}
out:
	wc_txn_end(&txn);
}

/* Where calls are followed, no hook sees the end of one that began before the watch. */
static bool has_ended_unseen(const struct wc_wait *wait)
{
	const struct task_struct *task = (void *)(unsigned long)wait->hold.handle;
	unsigned long sleeps;

	if (!__is_defined(WC_WAITS_BY_CALLS) || !(wait->hold.flags & WC_HOLD_OLDER))
		return false;
	return (!wc_peek(sleeps, task->nvcsw) || sleeps != wait->sleeps || task == current) &&
	       !wc_lock_state_queues(wc_hold_wanted(&wait->hold), wait->hold.handle);
}

/* Like wc_txn_for_each(), but first drops each wait that has ended unseen. */
#define for_each_wait(wait, txn) \
	for (wait = next_wait(txn, *(txn)->bucket); wait; wait = next_wait(txn, wait->hold.next))

static __always_inline struct wc_wait *next_wait(struct wc_hold_txn *txn, struct wc_hold *from)
{
	struct wc_wait *wait;

	while ((wait = wc_hold_wait(wc_txn_next(txn, from))) && has_ended_unseen(wait)) {
		from = wait->hold.next;
		wc_waits_drop(txn, wait);
	}
	return wait;
}

void wc_waits_end(struct wc_watch *watch, struct wc_hit *hit, unsigned long lock)
{
	struct wc_hold_txn txn;
	struct wc_owner known = {};
	struct wc_wait *wait;
	unsigned long word;

	if (!wc_txn_begin(&txn, watch, hit, lock))
		return;
	wait = wc_hold_wait(wc_txn_find(&txn, (unsigned long)current));
	if (!wait)
		goto out;
	word = wc_lock_state_owner(wc_hold_wanted(&wait->hold));
	see_owner(&txn, wait, word, &known);
	charge(&txn, wait);
	wc_waits_drop(&txn, wait);
	for_each_wait(wait, &txn)
		see_owner(&txn, wait, word, &known);
out:
	wc_txn_end(&txn);
}

/* Who has just let go of the rwsem that @wait is for? Its owner is @next by now. */
static unsigned long last_rwsem_owner(const struct wc_wait *wait, unsigned long next)
{
	if (next == WC_HOLDER_NONE && !wc_lock_state_had_readers(wait->hold.object))
		return (unsigned long)current;
	if (!wait->is_free)
		return wait->owner.word;
	return next == WC_HOLDER_NONE ? WC_HOLDER_READERS : WC_HOLDER_UNKNOWN;
}

void wc_waits_let_go(struct wc_watch *watch, struct wc_hit *hit, unsigned long lock, bool is_mutex)
{
	unsigned long last = (unsigned long)current, next = WC_HOLDER_NONE;
	struct wc_owner known_last = {}, known_next = {};
	struct wc_hold_txn txn;
	struct wc_wait *wait;

	if (!wc_txn_begin(&txn, watch, hit, lock))
		return;
	for_each_wait(wait, &txn) {
		if (!is_mutex) {
			next = wc_lock_state_owner(wc_hold_wanted(&wait->hold));
			last = last_rwsem_owner(wait, next);
		}
		if (wait->is_free || last != wait->owner.word)
			set_owner(wait, last, &known_last);
		hand_over(&txn, wait);
		wait->is_free = true;
		see_owner(&txn, wait, next, &known_next);
	}
	wc_txn_end(&txn);
}
