// SPDX-License-Identifier: GPL-2.0-only
/* Adds, updates and removes the requests on a limit, and reports who wins after each change. */
#include "levels.h"
#include "limit.h"
#include "tracks.h"

/* A request's bucket is chosen by its handle, among the buckets of its limit's shard. */
static __always_inline void select_bucket(struct wc_hold_txn *txn, u64 handle)
{
	txn->bucket = &txn->shard->requests[handle * GOLDEN_RATIO_64 >>
					    txn->watch->table.request_shift];
}

static __always_inline struct wc_claim *find(struct wc_hold_txn *txn, u64 handle)
{
	select_bucket(txn, handle);
	return (struct wc_claim *)wc_txn_find(txn, handle);
}

/* A limit is labelled at once, as its tracks may be drawn when no hook is there to name it. */
static noinline bool add_record(struct wc_hold_txn *txn, const struct wc_limit_request *request,
				const struct wc_label *label)
{
	struct wc_object *opposite = wc_object_find(txn, request->opposite);

	if (!wc_object_add(txn))
		return false;
	txn->record->limit = (struct wc_limit){
		.bound = request->bound,
		.raises = request->raises,
		.opposite = opposite,
	};
	INIT_LIST_HEAD(&txn->record->limit.unsorted);
	if (opposite)
		opposite->limit.opposite = txn->record;
	if (label)
		txn->record->label = *label;
	else
		txn->watch->type->label_object(txn->object, txn->subject, &txn->record->label);
	txn->record->is_labelled = true;
	return true;
}

static __always_inline struct wc_claim *add(struct wc_hold_txn *txn, u64 handle)
{
	struct wc_claim *claim = wc_claim_add(txn, handle);

	if (likely(claim)) {
		claim->hold.value = WC_DEFAULT_VALUE;
		wc_txn_link(txn, &claim->hold);
	}
	return claim;
}

/* A maximum has changed, which decides whether its minimum bites. */
static noinline void elect_minimum(const struct wc_hold_txn *of_maximum)
{
	struct wc_hold_txn txn = *of_maximum;

	txn.record = txn.record->limit.opposite;
	txn.object = txn.record->key;
	if (!wc_levels_elect(&txn.record->limit, txn.now))
		return;
	wc_tracks_update(&txn);
	wc_txn_report(&txn, "effect", NULL, WC_DEFAULT_VALUE, WC_DEFAULT_VALUE);
}

static __always_inline void elect(struct wc_hold_txn *txn)
{
	struct wc_limit *limit = &txn->record->limit;
	/* With no winner, the last one may just have been withdrawn. */
	bool may_differ = wc_levels_elect(limit, wc_txn_now(txn)) || !limit->winner;

	wc_tracks_update(txn);
	if (may_differ && !limit->raises && limit->opposite)
		elect_minimum(txn);
}

/* Takes @claim from its holder, and leaves it asking for nothing. */
static __always_inline void withdraw(struct wc_hold_txn *txn, struct wc_claim *claim)
{
	if (claim->hold.value != WC_DEFAULT_VALUE)
		wc_levels_leave(&txn->record->limit, claim, wc_txn_now(txn));
	wc_txn_give_up(txn, &claim->hold);
	claim->hold.value = WC_DEFAULT_VALUE;
}

static __always_inline void ask(struct wc_hold_txn *txn, struct wc_claim *claim, s64 value)
{
	claim->hold.value = value;
	claim->census = READ_ONCE(txn->watch->census);
	if (value != WC_DEFAULT_VALUE)
		wc_levels_join(&txn->record->limit, claim, wc_txn_now(txn));
	elect(txn);
}

static __always_inline void drop(struct wc_hold_txn *txn, struct wc_claim *claim)
{
	s64 old = claim->hold.value;

	withdraw(txn, claim);
	elect(txn);
	wc_txn_report(txn, "release", &claim->hold, old, WC_DEFAULT_VALUE);
	wc_txn_unlink(txn, &claim->hold);
	wc_claim_free(txn, claim);
}

void wc_limit_drop(struct wc_hold_txn *txn, struct wc_claim *claim)
{
	wc_lock_assert_held(&txn->shard->lock);
	select_bucket(txn, claim->hold.handle);
	drop(txn, claim);
}

void wc_limit_set(struct wc_watch *watch, struct wc_hit *hit,
		  const struct wc_limit_request *request, struct wc_row *row, bool is_new)
{
	const char *action = "acquire";
	s64 old = WC_DEFAULT_VALUE;
	struct wc_hold_txn txn;
	struct wc_claim *claim;

	if (!wc_object_begin(&txn, watch, hit, request->limit))
		return;
	if (unlikely(!txn.record) && !add_record(&txn, request, NULL))
		goto out;
	txn.record->limit.bound = request->bound;
	claim = find(&txn, request->handle);
	if (claim && unlikely(is_new)) {
		wc_hit_stats_add(&watch->entry.stats, WC_HITS_REPLACED, !!claim->hold.row);
		wc_limit_drop(&txn, claim);
		claim = NULL;
	}
	if (!claim) {
		claim = add(&txn, request->handle);
		if (unlikely(!claim))
			goto out;
	} else if (claim->hold.value == request->value) {
		wc_txn_unchanged(&txn, &claim->hold, row);
		goto out;
	} else {
		old = claim->hold.value;
		if (claim->hold.row)
			action = "update";
		withdraw(&txn, claim);
	}
	wc_txn_assign(&txn, &claim->hold, row);
	wc_txn_task(&txn, &claim->hold.task);
	ask(&txn, claim, request->value);
	wc_txn_report(&txn, action, &claim->hold, old, request->value);
out:
	wc_object_end(&txn);
}

void wc_limit_remove(struct wc_watch *watch, struct wc_hit *hit, const struct wc_object_ref *limit,
		     u64 handle)
{
	struct wc_row *row = NULL;
	struct wc_hold_txn txn;
	struct wc_claim *claim;

	if (!wc_object_begin(&txn, watch, hit, *limit))
		return;
	claim = find(&txn, handle);
	/* Only the event and a stray need the caller. */
	if (unlikely(!txn.quiet || !claim || !claim->hold.row))
		row = wc_watch_caller(watch, hit);
	if (likely(claim)) {
		if (claim->hold.row)
			row = NULL;
		drop(&txn, claim);
	}
	if (unlikely(row))
		wc_txn_stray(&txn, row);
	wc_object_end(&txn);
}

void wc_limit_destroy(struct wc_watch *watch, struct wc_hit *hit, const struct wc_object_ref *limit)
{
	struct hlist_node *after;
	struct wc_hold_txn txn;
	struct wc_claim *claim;

	if (!wc_object_begin(&txn, watch, hit, *limit))
		return;
	if (txn.record) {
		wc_watch_caller(watch, hit);
		wc_for_each_claim_safe(claim, after, txn.record)
			wc_limit_drop(&txn, claim);
	}
	wc_object_end(&txn);
}

static bool enter(struct wc_census *census, struct wc_hold_txn *txn,
		  const struct wc_limit_audit *audit)
{
	const struct wc_limit_request *request = &audit->request;

	wc_census_enter(census, txn, request->limit);
	if (!txn->record)
		return add_record(txn, request, &audit->label);
	wc_census_label(txn, &audit->label);
	if (txn->record->limit.bound != request->bound) {
		txn->record->limit.bound = request->bound;
		elect(txn);
	}
	return true;
}

/* A file can change hands, so an owner is looked for again in each census. */
static void find_owner(const struct wc_limit_audit *audit, struct wc_claim *claim)
{
	claim->owner[0] = '\0';
	wc_task_clear(&claim->hold.task);
	if (audit->find_owner && audit->request.value != WC_DEFAULT_VALUE)
		audit->find_owner(audit, claim);
}

/* Returns false if the table has no room for the request. */
static bool reconcile(struct wc_census *census, struct wc_hold_txn *txn,
		      const struct wc_limit_audit *audit)
{
	const struct wc_limit_request *request = &audit->request;
	struct wc_claim *claim = find(txn, request->handle);

	if (claim && wc_census_has_agreed(census, claim))
		return true;
	if (claim && claim->hold.value == request->value) {
		wc_census_agree(census, claim);
		if (!claim->hold.row)
			find_owner(audit, claim);
		return true;
	}
	if (!wc_census_believes(census, txn))
		return true;
	if (claim)
		wc_limit_drop(txn, claim);
	claim = add(txn, request->handle);
	if (!claim)
		return false;
	wc_claim_disown(txn, claim);
	find_owner(audit, claim);
	ask(txn, claim, request->value);
	return true;
}

void wc_limit_audit(struct wc_census *census, const struct wc_limit_audit *audit)
{
	struct wc_hold_txn txn;
	s64 old;

	if (enter(census, &txn, audit)) {
		old = wc_txn_effective(&txn);
		census->is_full |= !reconcile(census, &txn, audit);
		if (!census->is_first && wc_txn_effective(&txn) != old)
			wc_txn_report(&txn, "effect", NULL, WC_DEFAULT_VALUE, WC_DEFAULT_VALUE);
	} else {
		census->is_full = true;
	}
	wc_txn_exit(&txn);
}

void wc_limit_keep(struct wc_census *census, const struct wc_limit_audit *audit)
{
	struct wc_hold_txn txn;

	if (enter(census, &txn, audit))
		txn.record->is_permanent = true;
	wc_txn_exit(&txn);
}
