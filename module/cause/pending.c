// SPDX-License-Identifier: GPL-2.0-only
/*
 * A set-associative table. Every run of an object follows a hand-off, which replaces the
 * object's record, so the record of one that was cancelled or freed is never read. Nothing
 * reports that a work item is cancelled, so such records stay until their room is needed.
 */
#include <linux/hash.h>

#include "../base/lock.h"
#include "../base/peek.h"
#include "../compat/callbacks.h"
#include "pending.h"

#define WC_WAYS 8

struct record {
	const void *function;
	u8 runs;		/* enum wc_runs */
	bool may_be_starting;
	u32 generation;
	struct wc_cause cause;
};

/* Guarded by @lock. */
struct set {
	struct wc_lock lock;
	const void *objects[WC_WAYS];	/* NULL where the record is free */
	struct record records[WC_WAYS];
};

atomic_t wc_pending_generation;

static struct set *sets __read_mostly;
static unsigned int nr_sets __read_mostly;
static atomic64_t lost;

void wc_pending_lose(void)
{
	atomic64_inc(&lost);
}

static void next_generation(void)
{
	while (!atomic_inc_return(&wc_pending_generation))
		;
}

void wc_pending_miss(void)
{
	next_generation();
	wc_pending_lose();
}

static bool is_current(const struct record *record)
{
	return record->generation == atomic_read(&wc_pending_generation);
}

/* Is the object still waiting to run, with the same function? It may have been freed. */
static noinline bool still_waits(const void *object, const struct record *record)
{
	union {
		struct work_struct work;
		struct kthread_work kthread;
		struct timer_list timer;
		struct hrtimer hrtimer;
	} copy;

	switch (record->runs) {
	case WC_RUNS_WORK:
		return wc_peek_bytes(&copy, object, sizeof(copy.work)) &&
		       work_pending(&copy.work) && copy.work.func == record->function;
	case WC_RUNS_TIMER:
		return wc_peek_bytes(&copy, object, sizeof(copy.timer)) &&
		       timer_pending(&copy.timer) && copy.timer.function == record->function;
	case WC_RUNS_HRTIMER:
		return wc_peek_bytes(&copy, object, sizeof(copy.hrtimer)) &&
		       hrtimer_is_queued(&copy.hrtimer) &&
		       ACCESS_PRIVATE(&copy.hrtimer, function) == record->function;
	case WC_RUNS_KTHREAD_WORK:
		return wc_peek_bytes(&copy, object, sizeof(copy.kthread)) &&
		       copy.kthread.node.next != object && copy.kthread.func == record->function;
	default:
		return false;
	}
}

/*
 * The kernel lets go of an object's lock before the tracepoint at the start of its run. Has
 * it been handed over again since? An hrtimer or a kthread work item is traced before it is
 * marked as queued, so a lock that is held may mean that it is being.
 */
static bool is_handed_over_again(const struct wc_pending *pending)
{
	struct kthread_work *work = (void *)pending->object;
	struct hrtimer *timer = (void *)pending->object;
	struct kthread_worker *worker;
	bool locked;

	switch (pending->runs) {
	case WC_RUNS_WORK:
		return work_pending((struct work_struct *)pending->object);
	case WC_RUNS_TIMER:
		return timer_pending(pending->object);
	case WC_RUNS_HRTIMER:
		locked = raw_spin_is_locked(&READ_ONCE(timer->base)->cpu_base->lock);
		/* Pairs with the unlock, which follows the marking. */
		smp_rmb();
		return locked || hrtimer_is_queued(timer);
	default:
		worker = READ_ONCE(work->worker);
		locked = worker && raw_spin_is_locked(&worker->lock);
		/* Likewise. */
		smp_rmb();
		return locked || !list_empty(&work->node);
	}
}

/* Returns NULL if the lock cannot be had. */
static __always_inline struct set *lock_set(const void *object)
{
	struct set *set = &sets[reciprocal_scale(hash_ptr(object, 32), nr_sets)];

	return wc_lock_acquire(&set->lock) ? set : NULL;
}

static __always_inline unsigned int way_of(const struct set *set, const void *object)
{
	unsigned int way;

	for (way = 0; way < WC_WAYS && set->objects[way] != object; way++)
		;
	return way;
}

/*
 * An object that is just starting no longer waits, and loses its record here. Freeing all
 * the dead records at once makes that rare, as well as the search.
 */
static unsigned int make_room(struct set *set)
{
	unsigned int way = way_of(set, NULL);

	if (likely(way < WC_WAYS))
		return way;
	for (way = 0; way < WC_WAYS; way++)
		if (!is_current(&set->records[way]) ||
		    !still_waits(set->objects[way], &set->records[way]))
			set->objects[way] = NULL;
	way = way_of(set, NULL);
	if (way == WC_WAYS)
		wc_pending_lose();
	return way;
}

void wc_pending_put(const struct wc_pending *pending, const struct wc_cause *cause)
{
	struct set *set = lock_set(pending->object);
	struct record *record;
	unsigned int way;

	if (unlikely(!set)) {
		wc_pending_miss();
		return;
	}
	way = way_of(set, pending->object);
	if (way == WC_WAYS && cause->hops)
		way = make_room(set);
	if (way < WC_WAYS) {
		set->objects[way] = cause->hops ? pending->object : NULL;
		record = &set->records[way];
		record->function = pending->function;
		record->runs = pending->runs;
		record->may_be_starting = pending->may_be_starting;
		record->generation = atomic_read(&wc_pending_generation);
		record->cause = *cause;
	}
	wc_lock_release(&set->lock);
}

void wc_pending_get(const struct wc_pending *pending, struct wc_cause *cause, bool take)
{
	struct set *set = lock_set(pending->object);
	const struct record *record;
	unsigned int way;

	memset(cause, 0, sizeof(*cause));
	if (unlikely(!set))
		return;
	way = way_of(set, pending->object);
	record = way < WC_WAYS ? &set->records[way] : NULL;
	if (record && !(take && record->may_be_starting && is_handed_over_again(pending))) {
		if (is_current(record) && record->function == pending->function)
			*cause = record->cause;
		if (take)
			set->objects[way] = NULL;
	}
	wc_lock_release(&set->lock);
}

u64 wc_pending_usage(struct wc_usage *usage)
{
	unsigned int i, way;

	*usage = (struct wc_usage){ .size = nr_sets * WC_WAYS, .bytes = nr_sets * sizeof(*sets) };
	for (i = 0; i < nr_sets; i++)
		for (way = 0; way < WC_WAYS; way++)
			usage->used += !!READ_ONCE(sets[i].objects[way]);
	return atomic64_read(&lost);
}

int wc_pending_init(unsigned int size)
{
	sets = wc_table_alloc(DIV_ROUND_UP(size, WC_WAYS), sizeof(*sets));
	if (!sets)
		return -ENOMEM;
	nr_sets = DIV_ROUND_UP(size, WC_WAYS);
	atomic64_set(&lost, 0);
	next_generation();
	return 0;
}

void wc_pending_cleanup(void)
{
	vfree(sets);
	sets = NULL;
	nr_sets = 0;
}
