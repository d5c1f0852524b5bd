// SPDX-License-Identifier: GPL-2.0-only
/* Walks the kernel's list of wakeup sources. */
#include <linux/device.h>
#include <linux/pm_wakeup.h>
#include <linux/slab.h>

#include "../../base/mutex.h"
#include "../../base/peek.h"
#include "../holds.h"
#include "wakeup_sources.h"

#ifdef CONFIG_PM_SLEEP

#ifndef WC_AVOID_WAKEUP_WALK

/* Given an empty list, older kernels return its head as if that were a source. */
static struct wakeup_source *first_source(void)
{
	struct wakeup_source *first;

	do {
		first = wakeup_sources_walk_start();
		if (!first || list_empty(&first->entry))
			return NULL;
		/* It may still be the head, if a source has just been added. */
	} while (first != wakeup_sources_walk_start());
	return first;
}

void wc_wakeup_sources_adopt(struct wc_watch *watch)
{
	int index = wakeup_sources_read_lock();
	struct wakeup_source *source;
	struct wc_change change = {};
	struct wc_hold_txn txn;

	lockdep_assert_held(&wc_mutex);
	for (source = first_source(); source; source = wakeup_sources_walk_next(source)) {
		spin_lock_irq(&source->lock);
		if (source->active) {
			change.object = (unsigned long)source->name;
			change.name = source->name ?: "unnamed";
			wc_txn_enter(&txn, watch, change.object);
			wc_counted_adopt(&txn, &change);
			wc_txn_exit(&txn);
		}
		spin_unlock_irq(&source->lock);
	}
	wakeup_sources_read_unlock(index);
}

#else

/*
 * android14-5.15's symbol list lacks wakeup_sources_walk_start() and its read lock. So
 * add a dummy source to the list and walk round from there, with reads that cannot fault.
 */
#define WC_MAX_SOURCES	65536
#define WC_LOCK_TRIES	1000

/*
 * A source changes state, and fires its tracepoint, under its own lock. No hook on
 * the source can finish while we hold its shard's lock. So if the source is seen to
 * be active and its lock is then free, the activate hook has run and the deactivate
 * hook has not. Returns false if the source's lock was held: try again.
 */
static bool try_adopt(struct wc_watch *watch, const struct wakeup_source *source,
		      const struct wakeup_source *ours)
{
	char name[WC_OBJECT_NAME_SIZE] = "unnamed";
	struct wc_change change = { .name = name };
	struct wakeup_source copy;
	struct wc_hold_txn txn;
	bool settled;

	/* The timer function rules out the list's head, and a source that is being freed. */
	if (!wc_peek(copy, *source) || copy.timer.function != ours->timer.function || !copy.active)
		return true;
	change.object = (unsigned long)copy.name;
	if (copy.name)
		wc_peek_string(name, copy.name, sizeof(name));

	wc_txn_enter(&txn, watch, change.object);
	settled = wc_peek(copy, *source);
	/* Pairs with the source's lock: read the lock after the state that it guards. */
	smp_rmb();
	settled = settled && wc_peek(copy.lock, source->lock) &&
		  !raw_spin_is_locked(&copy.lock.rlock);
	if (settled && copy.active && (unsigned long)copy.name == change.object)
		wc_counted_adopt(&txn, &change);
	wc_txn_exit(&txn);
	return settled;
}

/* Returns false if the list changed during the walk, or if a source stayed locked. */
static bool go_round(struct wc_watch *watch, const struct wakeup_source *ours)
{
	const struct list_head *link = &ours->entry, *next, *back;
	unsigned int i, tries;

	for (i = 0; i < WC_MAX_SOURCES; i++, link = next) {
		if (!wc_peek(next, link->next) || !wc_peek(back, next->prev) || back != link)
			return false;
		if (next == &ours->entry)
			return true;
		for (tries = 0;
		     !try_adopt(watch, list_entry(next, struct wakeup_source, entry), ours);)
			if (++tries == WC_LOCK_TRIES)
				return false;
	}
	return false;
}

void wc_wakeup_sources_adopt(struct wc_watch *watch)
{
	struct wakeup_source *ours = kzalloc(sizeof(*ours), GFP_KERNEL);

	lockdep_assert_held(&wc_mutex);
	if (!ours) {
		watch->partial = true;
		return;
	}
	ours->name = KBUILD_MODNAME;
	wakeup_source_add(ours);
	watch->partial |= !go_round(watch, ours);
	wakeup_source_remove(ours);
	kfree(ours);
}

#endif

#endif /* CONFIG_PM_SLEEP */
