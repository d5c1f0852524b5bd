// SPDX-License-Identifier: GPL-2.0-only
/* Records gets and puts, and checks their sum against the kernel's count. */
#include "counted.h"
#include "netting.h"

/* More calls than this are never in flight on one object. */
#define WC_MAX_IN_FLIGHT	64

#define WC_HOLD_WAS_BOTH	(WC_HOLD_WAS_SHORT | WC_HOLD_WAS_OVER)

static noinline void correct_count(struct wc_hold_txn *txn, const struct wc_count_call *call,
				   s64 before, s64 missing)
{
	struct wc_claim *found;

	if (jiffies - txn->shard->touched_by_other <= WC_IN_FLIGHT &&
	    abs(missing) <= WC_MAX_IN_FLIGHT)
		return;
	wc_shares_correct(txn, call->handle, before);
	found = wc_shares_found(txn, call->handle);
	if (found)
		found->share.noticed = missing > 0 ? found->share.noticed + missing : 0;
	wc_watch_recall(txn->watch, txn->hit, call->row);
}

/*
 * Notices gets and puts that no hook saw. A task's own earlier calls have taken effect,
 * but another's may not have, so the count is believed only if no other has called lately.
 */
static __always_inline void check_count(struct wc_hold_txn *txn, const struct wc_count_call *call,
					s64 before)
{
	s64 missing = before - wc_shares_sum(txn, call->handle);
	unsigned long actor = (unsigned long)current;
	struct wc_shard *shard = txn->shard;

	if (unlikely(!wc_hit_in_task(txn->hit)))
		actor += hardirq_count() ? 1 : 2;
	if (unlikely(shard->actor != actor)) {
		shard->actor = actor;
		shard->touched_by_other = shard->touched;
	}
	if (unlikely(missing))
		correct_count(txn, call, before, missing);
}

/* Returns the share that a get adds to, or NULL. Sets *@is_crowded if it is to name no process. */
static __always_inline struct wc_claim *find_share(struct wc_hold_txn *txn,
						   const struct wc_count_call *call,
						   bool *is_crowded)
{
	pid_t tgid = wc_hit_tgid(txn->hit);
	struct wc_claim *claim, *shared = NULL;
	unsigned int count = 0;

	wc_for_each_claim(claim, txn->record) {
		if (claim->hold.handle != call->handle || !claim->hold.row)
			continue;
		count++;
		if (claim->hold.row != call->row || claim->share.via != call->via)
			continue;
		if (claim->hold.flags & WC_HOLD_ANY_PROCESS)
			shared = claim;
		else if (claim->hold.task.tgid == tgid)
			return claim;
	}
	if (!count && !call->is_private)
		txn->record->mixes_processes = false;
	*is_crowded = count >= WC_MAX_SHARES;
	return *is_crowded ? shared : NULL;
}

static __always_inline void add(struct wc_hold_txn *txn, const struct wc_count_call *call)
{
	struct wc_claim *claim = NULL;
	bool is_crowded = false;

	if (txn->record)
		claim = find_share(txn, call, &is_crowded);
	if (claim) {
		claim->hold.value++;
		if (claim->hold.task.pid != current->pid)
			wc_task_keep_process(&claim->hold.task);
		wc_txn_report(txn, "get", &claim->hold, claim->hold.value - 1, claim->hold.value);
		return;
	}
	claim = wc_share_add(txn, call->handle, call->via);
	if (unlikely(!claim))
		return;
	wc_share_begin(txn, claim, call->row);
	if (unlikely(is_crowded)) {
		claim->hold.flags |= WC_HOLD_ANY_PROCESS;
		wc_task_clear(&claim->hold.task);
	}
}

void wc_counted_add(struct wc_hold_txn *txn, const struct wc_count_call *call)
{
	add(txn, call);
}

void wc_counted_get(struct wc_watch *watch, struct wc_hit *hit, const struct wc_count_call *call,
		    s64 before)
{
	struct wc_hold_txn txn;

	if (!wc_counted_begin(&txn, watch, hit, call))
		return;
	if (unlikely(!txn.quiet) && hit->walk.origin.kind == WC_FROM_NOWHERE)
		wc_watch_recall(watch, hit, call->row);
	if (before != WC_COUNT_UNKNOWN)
		check_count(&txn, call, before);
	add(&txn, call);
	wc_object_end(&txn);
}

/* Is @claim a single get by the process that makes this put? No found share matches as well. */
static __always_inline bool is_own_get(const struct wc_hold_txn *txn, const struct wc_claim *claim)
{
	return claim->hold.value == 1 && claim->hold.task.tgid == current->tgid &&
	       wc_shares_go_by_process(txn);
}

/* The only share that a put can belong to whoever its caller is, if that one is seen; or NULL. */
static __always_inline struct wc_claim *only_share(struct wc_hold_txn *txn,
						   const struct wc_count_call *call)
{
	struct wc_claim *claim, *only = NULL;
	bool has_others = false, has_found = false;

	wc_for_each_claim(claim, txn->record) {
		if (claim->hold.handle != call->handle)
			continue;
		/* These count only if nothing was got through the put's own consumer handle. */
		if (call->via &&
		    (!claim->hold.row || (claim->share.via && claim->share.via != call->via))) {
			has_others = true;
			continue;
		}
		if (!claim->hold.row) {
			has_found = true;
			continue;
		}
		if (only)
			return NULL;
		only = claim;
	}
	if (has_found && only && !is_own_get(txn, only))
		return NULL;
	if (unlikely(has_others) && only) {
		if (!only->share.via)
			return NULL;
		only->share.netted = max_t(int, only->share.netted, WC_NETTED_HANDLE);
	}
	return only;
}

static __always_inline void take(struct wc_hold_txn *txn, struct wc_count_call *call)
{
	struct wc_claim *only = likely(txn->record) ? only_share(txn, call) : NULL;

	if (unlikely(!only || !txn->quiet) && !call->row)
		call->row = wc_watch_caller(txn->watch, txn->hit);
	if (likely(only))
		wc_share_put(txn, only);
	else
		wc_netting_put(txn, call);
}

void wc_counted_take(struct wc_hold_txn *txn, struct wc_count_call *call)
{
	take(txn, call);
}

void wc_counted_put(struct wc_watch *watch, struct wc_hit *hit, struct wc_count_call *call,
		    s64 before)
{
	struct wc_hold_txn txn;

	if (!wc_counted_begin(&txn, watch, hit, call))
		return;
	if (before != WC_COUNT_UNKNOWN)
		check_count(&txn, call, before);
	take(&txn, call);
	wc_object_end(&txn);
}

void wc_counted_put_unseen(struct wc_watch *watch, struct wc_hit *hit,
			   const struct wc_count_call *call, s64 before)
{
	struct wc_hold_txn txn;
	struct wc_claim *found;

	if (!wc_counted_begin(&txn, watch, hit, call))
		return;
	found = wc_shares_found(&txn, call->handle);
	/* A hook between the get and this put has taken the get for unexplained. */
	if (found && found->share.noticed && found->hold.value &&
	    wc_shares_sum(&txn, call->handle) == before) {
		found->share.noticed--;
		wc_share_put(&txn, found);
	}
	/* Leave out the put's own get, which would otherwise hide a put that no hook saw. */
	if (before != WC_COUNT_UNKNOWN)
		check_count(&txn, call, max(before - 1, 0LL));
	wc_object_end(&txn);
}

void wc_counted_drop(struct wc_hold_txn *txn, struct wc_claim *claim)
{
	wc_lock_assert_held(&txn->shard->lock);
	wc_share_drop(txn, claim);
}

void wc_counted_destroy(struct wc_watch *watch, struct wc_hit *hit, u64 object)
{
	const struct wc_count_call call = { .object = object };
	struct hlist_node *after;
	struct wc_hold_txn txn;
	struct wc_claim *claim;

	if (!wc_counted_begin(&txn, watch, hit, &call))
		return;
	if (txn.record) {
		wc_for_each_claim_safe(claim, after, txn.record)
			wc_counted_drop(&txn, claim);
		wc_txn_report(&txn, "effect", NULL, 0, 0);
	}
	wc_object_end(&txn);
}

/* Is the difference between the kernel and the table dealt with, for this census? */
static bool reconcile(struct wc_census *census, struct wc_hold_txn *txn,
		      const struct wc_count_part *part)
{
	s64 missing = part->count - wc_shares_sum(txn, part->handle);
	struct wc_claim *found = wc_shares_found(txn, part->handle);

	if (found && wc_census_has_agreed(census, found))
		return true;
	/* A found share of 0 is the place to note how the part has fared in this census. */
	found = wc_shares_make_found(txn, part->handle);
	if (found && missing)
		found->hold.flags |= missing > 0 ? WC_HOLD_WAS_SHORT : WC_HOLD_WAS_OVER;
	/* Calls in flight make a busy count differ both ways. A call that was missed does not. */
	if (!missing || (found && (found->hold.flags & WC_HOLD_WAS_BOTH) == WC_HOLD_WAS_BOTH))
		return true;
	if (!part->is_derived && !wc_census_believes(census, txn))
		return false;
	wc_shares_correct(txn, part->handle, part->count);
	census->is_full |= wc_shares_sum(txn, part->handle) != part->count;
	return true;
}

void wc_counted_audit(struct wc_census *census, const struct wc_count_part *part)
{
	struct wc_hold_txn txn;
	struct wc_claim *claim;

	if (part->count <= 0)
		return;
	wc_census_enter(census, &txn, (struct wc_object_ref){ part->object, part->object });
	if (!txn.record && !wc_object_add(&txn)) {
		census->is_full = true;
		goto out;
	}
	wc_census_label(&txn, part->label);
	if (!reconcile(census, &txn, part))
		goto out;
	wc_for_each_claim(claim, txn.record) {
		if (claim->hold.handle != part->handle)
			continue;
		wc_census_agree(census, claim);
		if (claim->hold.row)
			continue;
		snprintf(claim->owner, sizeof(claim->owner), "%s%s", part->owner ?: "",
			 part->owner_name ?: "");
		claim->share.noticed = 0;
		claim->hold.flags = part->is_derived ? WC_HOLD_DERIVED : 0;
	}
out:
	wc_txn_exit(&txn);
}

void wc_counted_tidy(struct wc_hold_txn *txn)
{
	struct hlist_node *after;
	struct wc_claim *claim;

	wc_lock_assert_held(&txn->shard->lock);
	wc_for_each_claim_safe(claim, after, txn->record) {
		claim->hold.flags &= ~WC_HOLD_WAS_BOTH;
		if (!claim->hold.value)
			wc_claim_free(txn, claim);
	}
}
