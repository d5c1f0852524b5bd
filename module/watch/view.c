// SPDX-License-Identifier: GPL-2.0-only
/* Copies holds out for a reader, and checks them against the kernel's own state. */
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/sort.h>

#include "../base/mutex.h"
#include "hold_steps.h"
#include "view.h"

/* An entry hook runs before the kernel acts, so a new hold can look dead: reap only old ones. */
#define WC_DEAD_AFTER_NS (10ULL * NSEC_PER_SEC)

/* Returns the bytes that the bucket needs. If that exceeds view->room, the copy is incomplete. */
static size_t copy_bucket(struct wc_view *view, unsigned int bucket)
{
	struct wc_hold_table *table = &view->watch->table;
	struct wc_shard *shard = wc_hold_table_shard(table, bucket);
	struct wc_guard *guard = wc_lock_enter(&shard->lock);
	const struct wc_hold *hold;
	size_t bytes = 0;

	view->count = 0;
	for (hold = table->buckets[bucket]; hold; hold = hold->next) {
		bytes += table->hold_size;
		if (bytes <= view->room)
			memcpy(wc_view_hold(view, view->count++), (void *)hold, table->hold_size);
	}
	wc_lock_exit(&shard->lock, guard);
	return bytes;
}

/* Ends a hold whose release no hook could see, as when its device is destroyed. */
static void reap(struct wc_watch *watch, const struct wc_hold *copy)
{
	struct wc_hold *hold;
	struct wc_hold_txn txn;

	wc_txn_enter(&txn, watch, copy->object);
	wc_watch_recall(watch, txn.hit, NULL);
	wc_txn_for_each(hold, &txn)
		if (hold->id == copy->id && hold->since == copy->since)
			break;
	if (hold)
		wc_txn_drop(&txn, hold);
	wc_txn_exit(&txn);
}

static void leave_out_dead(struct wc_view *view)
{
	struct wc_watch *watch = view->watch;
	unsigned int i, kept = 0;

	for (i = 0; i < view->count; i++) {
		struct wc_hold *hold = wc_view_hold(view, i);

		if (watch->type->is_alive(hold))
			memmove(wc_view_hold(view, kept++), (void *)hold, watch->table.hold_size);
		else if (wc_elapsed(hold->since, view->now) > WC_DEAD_AFTER_NS)
			reap(watch, hold);
	}
	view->count = kept;
}

static int compare(const void *left, const void *right)
{
	const struct wc_hold *a = left, *b = right;

	if (a->object != b->object)
		return a->object < b->object ? -1 : 1;
	return (a->id > b->id) - (a->id < b->id);
}

int wc_view_take(struct wc_view *view, struct wc_watch *watch, unsigned int *bucket)
{
	size_t bytes;

	lockdep_assert_held(&wc_mutex);
	view->watch = watch;
	for (; *bucket < wc_hold_table_buckets(&watch->table); ++*bucket) {
		if (!READ_ONCE(watch->table.buckets[*bucket]))
			continue;
		while ((bytes = copy_bucket(view, *bucket)) > view->room) {
			wc_view_cleanup(view);
			view->holds = wc_table_alloc(2, PAGE_ALIGN(bytes));
			if (!view->holds)
				return -ENOMEM;
			view->room = 2 * PAGE_ALIGN(bytes);
		}
		view->now = wc_now();
		if (watch->type->is_alive)
			leave_out_dead(view);
		sort(view->holds, view->count, watch->table.hold_size, compare, NULL);
		if (view->count)
			return view->count;
	}
	return 0;
}

unsigned int wc_view_object(const struct wc_view *view, unsigned int first,
			    struct wc_object_state *state)
{
	const struct wc_watch_type *type = view->watch->type;
	const struct wc_hold *head = wc_view_hold(view, first), *hold;
	bool is_known = type->kernel_value && type->kernel_value(head, &state->effective);
	s64 sum = 0, greatest = 0;
	bool explained = false;
	unsigned int end;

	lockdep_assert_held(&wc_mutex);
	for (end = first; end < view->count; end++) {
		hold = wc_view_hold(view, end);
		if (hold->object != head->object)
			break;
		sum += hold->value;
		greatest = max(greatest, hold->value);
		explained |= is_known && hold->value == state->effective;
	}
	if (type->shape == WC_SHAPE_LIMIT) {
		if (!is_known)
			state->effective = WC_DEFAULT_VALUE;
		state->unexplained = state->effective;
		state->has_unexplained = !explained && state->effective != WC_DEFAULT_VALUE;
		return end;
	}
	if (type->shape == WC_SHAPE_POOLED)
		state->effective = wc_hold_table_sum(&view->watch->table);
	else if (!is_known)
		state->effective = type->shape == WC_SHAPE_LONGEST ? greatest : sum;
	state->unexplained = state->effective - sum;
	state->has_unexplained = is_known && state->unexplained;
	return end;
}

bool wc_view_wins(const struct wc_view *view, const struct wc_hold *hold,
		  const struct wc_object_state *state)
{
	switch (view->watch->type->shape) {
	case WC_SHAPE_LIMIT:
	case WC_SHAPE_LONGEST:
		return hold->value == state->effective && hold->value != WC_DEFAULT_VALUE;
	case WC_SHAPE_COUNTED:
		return hold->value > 0;
	default:
		return true;
	}
}

void wc_view_cleanup(struct wc_view *view)
{
	vfree(view->holds);
	view->holds = NULL;
	view->room = 0;
}
