// SPDX-License-Identifier: GPL-2.0-only
/* Keeps the part of a count that no seen get explains. */
#include "shares.h"

struct wc_claim *wc_shares_found(struct wc_hold_txn *txn, u64 handle)
{
	struct wc_claim *claim;

	wc_lock_assert_held(&txn->shard->lock);
	if (txn->record)
		wc_for_each_claim(claim, txn->record)
			if (claim->hold.handle == handle && !claim->hold.row)
				return claim;
	return NULL;
}

struct wc_claim *wc_shares_make_found(struct wc_hold_txn *txn, u64 handle)
{
	struct wc_claim *claim = wc_shares_found(txn, handle);

	if (claim)
		return claim;
	claim = wc_share_add(txn, handle, 0);
	if (claim) {
		wc_claim_disown(txn, claim);
		claim->share.noticed = 0;
		/* No census has checked it, or looked for its owner. */
		claim->census--;
	}
	return claim;
}

/* Does not make a share just to give it nothing. */
static struct wc_claim *set_found(struct wc_hold_txn *txn, u64 handle, s64 value)
{
	struct wc_claim *found;

	found = value ? wc_shares_make_found(txn, handle) : wc_shares_found(txn, handle);
	if (found && !value) {
		wc_claim_free(txn, found);
		return NULL;
	}
	if (found)
		found->hold.value = value;
	return found;
}

struct wc_claim *wc_shares_reset(struct wc_hold_txn *txn, u64 handle, s64 count)
{
	struct hlist_node *after;
	struct wc_claim *claim;

	wc_watch_recall(txn->watch, txn->hit, NULL);
	txn->kernel_count = max(txn->kernel_count, count);
	if (txn->record)
		wc_for_each_claim_safe(claim, after, txn->record)
			if (claim->hold.handle == handle)
				wc_share_drop(txn, claim);
	return set_found(txn, handle, count);
}

void wc_shares_correct(struct wc_hold_txn *txn, u64 handle, s64 count)
{
	struct wc_claim *found = wc_shares_found(txn, handle);
	s64 missing = count - wc_shares_sum(txn, handle);

	if (missing > 0)
		set_found(txn, handle, (found ? found->hold.value : 0) + missing);
	else if (missing < 0 && found && found->hold.value == count - missing)
		set_found(txn, handle, count);
	else if (missing < 0)
		wc_shares_reset(txn, handle, count);
}
