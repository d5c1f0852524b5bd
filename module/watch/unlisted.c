// SPDX-License-Identifier: GPL-2.0-only
/*
 * Without the kernel's count, nothing says that the shares are all the gets that there are.
 * So an object's only share is not enough to go by: the put must be related to it too.
 */
#include "netting.h"
#include "unlisted.h"

/* Objects with only filtered gets leave the other half of the table to those that are wanted. */
static bool has_spare_records(const struct wc_pool *pool)
{
	return atomic_read(&pool->touched) - READ_ONCE(pool->free.count) < pool->size / 2;
}

void wc_unlisted_filtered(struct wc_watch *watch, struct wc_hit *hit,
			  const struct wc_count_call *call)
{
	struct wc_hold_txn txn;

	if (!wc_counted_begin(&txn, watch, hit, call))
		return;
	if (!txn.record && !has_spare_records(&watch->table.object_pool)) {
		/* This get's put may now end a hold that is not its own. */
		wc_hit_stats_add(&watch->entry.stats, WC_LOST_FULL, 1);
	} else if (txn.record || wc_object_add(&txn)) {
		txn.record->filtered += txn.record->filtered < U32_MAX;
		txn.record->filtered_by = wc_hit_tgid(hit);
	}
	wc_object_end(&txn);
}

/* A put is a filtered get's, unless its process has a share and did not make the last of those. */
static noinline bool undoes_filtered(const struct wc_object *record, pid_t tgid)
{
	const struct wc_claim *claim;

	if (record->filtered_by != tgid)
		wc_for_each_claim(claim, record)
			if (claim->hold.row && claim->hold.task.tgid == tgid)
				return false;
	return true;
}

/* The record's only share, if it is that process's; or NULL. */
static __always_inline struct wc_claim *own_share(const struct wc_object *record, pid_t tgid)
{
	struct wc_claim *claim = hlist_entry_safe(record->claims.first, struct wc_claim, node);

	return claim && !claim->node.next && claim->hold.task.tgid == tgid && tgid != WC_NO_TASK ?
	       claim : NULL;
}

void wc_unlisted_put(struct wc_watch *watch, struct wc_hit *hit, struct wc_count_call *call)
{
	pid_t tgid = wc_hit_tgid(hit);
	struct wc_claim *own = NULL;
	struct wc_hold_txn txn;

	if (!wc_counted_begin(&txn, watch, hit, call))
		return;
	if (likely(txn.record)) {
		if (unlikely(txn.record->filtered) && undoes_filtered(txn.record, tgid)) {
			txn.record->filtered--;
			goto out;
		}
		own = own_share(txn.record, tgid);
	} else if (watch->entry.filter.active) {
		goto out;
	}
	if (unlikely(!own || !txn.quiet))
		call->row = wc_watch_caller(watch, hit);
	if (likely(own))
		wc_share_put(&txn, own);
	else
		wc_netting_put(&txn, call);
out:
	wc_object_end(&txn);
}
