// SPDX-License-Identifier: GPL-2.0-only
/* Runs the passes of a census, and ends the claims that the kernel does not have. */
#include <linux/delay.h>

#include "../base/mutex.h"
#include "../hook/attach.h"
#include "counted.h"
#include "limit.h"
#include "refresh.h"

/* The pauses between passes double from 1 ms to this. */
#define WC_LONGEST_PAUSE_MS 128

static void end_claim(struct wc_hold_txn *txn, struct wc_claim *claim)
{
	if (txn->watch->type->shape == WC_SHAPE_LIMIT)
		wc_limit_drop(txn, claim);
	else
		wc_counted_drop(txn, claim);
}

static void end_unlisted(struct wc_hold_txn *txn, void *data)
{
	struct wc_census *census = data;
	struct hlist_node *after;
	struct wc_claim *claim;

	wc_for_each_claim_safe(claim, after, txn->record)
		if (!wc_census_has_agreed(census, claim) &&
		    (claim->hold.flags & WC_HOLD_DERIVED || wc_census_believes(census, txn)))
			end_claim(txn, claim);
}

static void end_seen(struct wc_hold_txn *txn, void *data)
{
	struct hlist_node *after;
	struct wc_claim *claim;

	wc_for_each_claim_safe(claim, after, txn->record)
		if (claim->hold.row)
			end_claim(txn, claim);
}

static void label(struct wc_hold_txn *txn, void *data)
{
	txn->watch->type->label_object(txn->object, NULL, &txn->record->label);
	txn->record->is_labelled = true;
}

/* Have the hooks missed a call since the last census? It may have been any holder's release. */
static bool missed_calls(struct wc_watch *watch)
{
	struct wc_entry *entry = &watch->entry;
	struct wc_tap_status status = {};
	struct wc_hit_counts stats;
	u64 before = watch->misses;
	unsigned int i;

	for (i = 0; i < entry->nr_taps; i++) {
		wc_tap_collect(&entry->taps[i]);
		wc_tap_status(&entry->taps[i], &status);
	}
	watch->misses = wc_hit_stats_read(&entry->stats, &stats);
	/* A full table misses only acquires. */
	watch->misses += status.gaps - stats.of[WC_LOST_FULL];
	return watch->misses != before;
}

void wc_refresh_begin(struct wc_watch *watch)
{
	struct wc_census census = { .watch = watch, .is_first = !watch->census };
	bool has_objects = wc_watch_has_objects(watch->type);
	unsigned int ms;

	lockdep_assert_held(&wc_mutex);
	if (!watch->type->enumerate) {
		if (has_objects)
			wc_objects_for_each(watch, label, NULL);
		return;
	}
	WRITE_ONCE(watch->in_census, true);
	WRITE_ONCE(watch->census, watch->census + 1 ?: 1);
	if (!has_objects) {
		watch->type->enumerate(&census);
		watch->is_listed = !census.incomplete;
		return;
	}
	if (missed_calls(watch))
		wc_objects_for_each(watch, end_seen, NULL);
	for (ms = 1; ; ms *= 2) {
		/* A watch starts without waiting. The next census corrects what this gets wrong. */
		census.is_final = census.is_first || ms > WC_LONGEST_PAUSE_MS;
		census.incomplete = false;
		census.is_full = false;
		census.disputed = false;
		watch->type->enumerate(&census);
		if (!census.incomplete)
			wc_objects_for_each(watch, end_unlisted, &census);
		if (census.is_final || !(census.disputed || census.incomplete || census.is_full))
			break;
		usleep_range(ms * USEC_PER_MSEC, (ms + 1) * USEC_PER_MSEC);
	}
	watch->is_listed = !census.incomplete && !census.is_full;
}

static void tidy(struct wc_hold_txn *txn, void *data)
{
	if (txn->watch->type->shape == WC_SHAPE_COUNTED)
		wc_counted_tidy(txn);
	if (wc_object_is_unused(txn->record))
		wc_object_free(txn);
}

void wc_refresh_end(struct wc_watch *watch)
{
	lockdep_assert_held(&wc_mutex);
	WRITE_ONCE(watch->in_census, false);
	if (wc_watch_has_objects(watch->type))
		wc_objects_for_each(watch, tidy, NULL);
}
