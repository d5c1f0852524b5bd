/* SPDX-License-Identifier: GPL-2.0-only */
/* The steps that change one holder's share of a count. All run in a transaction on its object. */
#ifndef WC_WATCH_SHARES_H
#define WC_WATCH_SHARES_H

#include "objects.h"

/* Past this many shares of one count, a new process's gets are kept by caller alone. */
#define WC_MAX_SHARES 256

/* A get or a put, as a hook saw it. */
struct wc_count_call {
	u64 object;
	const void *subject;	/* for the type's label_object() */
	u64 handle;		/* the part of the object's count that the call changes */
	u64 via;		/* the consumer's handle, where puts may use another; or 0 */
	s64 kernel_count;	/* the object's whole count after the call, or 0 if not known */
	bool is_private;	/* the part has the gets of one process alone */
	struct wc_row *row;	/* the caller; for a put it may be NULL, to be found on demand */
};

/* In a hit. The process that made the hooked call, or WC_NO_TASK in an interrupt. */
static __always_inline pid_t wc_hit_tgid(const struct wc_hit *hit)
{
	return wc_hit_in_task(hit) ? current->tgid : WC_NO_TASK;
}

/* In a hit, on an object that has a record. Does the process say whose get a put undoes? */
static __always_inline bool wc_shares_go_by_process(const struct wc_hold_txn *txn)
{
	/* A worker runs anyone's work items. */
	return wc_hit_in_task(txn->hit) && !(current->flags & PF_WQ_WORKER) &&
	       !txn->record->mixes_processes;
}

/* Adds a share with no value or holder, and the object's record if need be. May return NULL. */
static __always_inline struct wc_claim *wc_share_add(struct wc_hold_txn *txn, u64 handle, u64 via)
{
	struct wc_claim *claim;

	if (!txn->record && !wc_object_add(txn))
		return NULL;
	claim = wc_claim_add(txn, handle);
	if (likely(claim)) {
		claim->share.via = via;
		claim->share.netted = WC_NETTED_NOT_YET;
	}
	return claim;
}

/* Gives a new share to the hit's caller and task, with one get. */
static __always_inline void wc_share_begin(struct wc_hold_txn *txn, struct wc_claim *claim,
					   struct wc_row *row)
{
	wc_txn_assign(txn, &claim->hold, row);
	wc_txn_task(txn, &claim->hold.task);
	claim->hold.value = 1;
	wc_txn_report(txn, "acquire", &claim->hold, 0, 1);
}

/* Ends and frees a share, whatever its value. */
static __always_inline void wc_share_drop(struct wc_hold_txn *txn, struct wc_claim *claim)
{
	s64 old = claim->hold.value;

	wc_txn_give_up(txn, &claim->hold);
	claim->hold.value = 0;
	if (likely(claim->hold.row))
		wc_txn_report(txn, "release", &claim->hold, old, 0);
	wc_claim_free(txn, claim);
}

/* Takes one get from a share, which ends with its last. */
static __always_inline void wc_share_put(struct wc_hold_txn *txn, struct wc_claim *claim)
{
	if (claim->hold.value == 1) {
		wc_share_drop(txn, claim);
		return;
	}
	claim->hold.value--;
	if (claim->hold.row)
		wc_txn_report(txn, "put", &claim->hold, claim->hold.value + 1, claim->hold.value);
}

/* The found share of part @handle, or NULL. Its value may be 0 while a census is under way. */
struct wc_claim *wc_shares_found(struct wc_hold_txn *txn, u64 handle);

/* The same, but adds the share if there is none. Returns NULL only if the table is full. */
struct wc_claim *wc_shares_make_found(struct wc_hold_txn *txn, u64 handle);

/* The sum of the shares of part @handle, seen and found. */
static __always_inline s64 wc_shares_sum(struct wc_hold_txn *txn, u64 handle)
{
	struct wc_claim *claim;
	s64 sum = 0;

	wc_lock_assert_held(&txn->shard->lock);
	if (txn->record)
		wc_for_each_claim(claim, txn->record)
			if (claim->hold.handle == handle)
				sum += claim->hold.value;
	return sum;
}

/**
 * wc_shares_reset() - End the seen shares of a part, and make its whole count unexplained
 * @txn: the transaction. The releases are reported with no caller, which spoils the hit's key.
 * @handle: the part
 * @count: the part's count
 *
 * Return: The part's found share, or NULL if it has none.
 */
struct wc_claim *wc_shares_reset(struct wc_hold_txn *txn, u64 handle, s64 count);

/**
 * wc_shares_correct() - Make a part's shares add up to the kernel's count
 * @txn: the transaction, whose hit's key may be spoilt
 * @handle: the part
 * @count: the kernel's count
 *
 * A get that no hook saw is unexplained. A put that no hook saw may have been anyone's,
 * so it leaves the whole count unexplained.
 */
void wc_shares_correct(struct wc_hold_txn *txn, u64 handle, s64 count);

#endif
