// SPDX-License-Identifier: GPL-2.0-only
/* Copies holds out for a reader, and says which of them win. */
#include "../base/mutex.h"
#include "holds.h"
#include "levels.h"
#include "objects.h"
#include "refresh.h"
#include "view.h"

/* Holds in a batch of a watch that has objects: about a page of text. */
#define WC_BATCH 16

/* Counts one more hold, and returns its copy; or NULL if there is no room. */
static struct wc_viewed *copy(struct wc_view *view, struct wc_hold_txn *txn,
			      const struct wc_hold *hold, s64 effective)
{
	struct wc_viewed *viewed;

	if (view->count++ >= view->room)
		return NULL;
	viewed = &view->holds[view->count - 1];
	viewed->hold = *hold;
	viewed->effective = effective;
	viewed->age = wc_elapsed(hold->since, wc_txn_now(txn));
	viewed->winning = viewed->age;
	viewed->won = viewed->age;
	viewed->wins = true;
	viewed->excuse = NULL;
	viewed->netted = WC_NETTED_NOT_YET;
	viewed->label.instance[0] = '\0';
	viewed->owner[0] = '\0';
	return viewed;
}

static void judge_request(struct wc_viewed *viewed, struct wc_hold_txn *txn,
			  const struct wc_claim *claim)
{
	struct wc_limit *limit = &txn->record->limit;
	bool asks = claim->hold.value != WC_DEFAULT_VALUE;

	viewed->wins = asks && claim->hold.value == viewed->effective;
	viewed->winning = viewed->wins ? min(viewed->age, wc_elapsed(limit->won_at, txn->now)) : 0;
	viewed->won = asks ? wc_levels_won(limit, claim, txn->now) : 0;
	viewed->excuse = asks ? wc_limit_excuse(limit, claim->hold.value) : NULL;
}

static void copy_object(struct wc_hold_txn *txn, void *view)
{
	s64 effective = wc_txn_effective(txn);
	const struct wc_claim *claim;
	struct wc_viewed *viewed;

	/* An object with no label was first held after the census had passed it. */
	if (!txn->record->is_labelled)
		return;
	wc_for_each_claim(claim, txn->record) {
		if (!claim->hold.row && claim->hold.value == wc_txn_nothing(txn))
			continue;
		viewed = copy(view, txn, &claim->hold, effective);
		if (!viewed)
			continue;
		viewed->label = txn->record->label;
		if (!claim->hold.row)
			memcpy(viewed->owner, claim->owner, sizeof(viewed->owner));
		if (txn->watch->type->shape == WC_SHAPE_LIMIT)
			judge_request(viewed, txn, claim);
		else
			viewed->netted = claim->share.netted;
	}
}

static void copy_keyed(struct wc_hold_txn *txn, struct wc_hold *hold, void *data)
{
	enum wc_shape shape = txn->watch->type->shape;
	struct wc_view *view = data;
	struct wc_viewed *viewed;

	if (!hold->row && !hold->value)
		return;
	viewed = copy(view, txn, hold,
		      shape == WC_SHAPE_POOLED ? view->sums[hold->pool] : wc_txn_effective(txn));
	if (viewed && shape == WC_SHAPE_LONGEST) {
		viewed->wins = hold->value == viewed->effective;
		viewed->winning = 0;
	}
}

/* Copies all of a watch that has objects, or one bucket of a keyed watch. */
static int fill(struct wc_view *view, unsigned int bucket)
{
	for (;;) {
		view->count = 0;
		if (wc_watch_has_objects(view->watch->type))
			wc_objects_for_each(view->watch, copy_object, view);
		else
			wc_holds_visit(view->watch, bucket, copy_keyed, view);
		if (view->count <= view->room)
			return 0;
		vfree(view->holds);
		view->room = view->count + view->count / 4 + WC_BATCH;
		view->holds = wc_table_alloc(view->room, sizeof(*view->holds));
		if (!view->holds) {
			wc_view_cleanup(view);
			return -ENOMEM;
		}
	}
}

static int take_bucket(struct wc_view *view, unsigned int *bucket)
{
	struct wc_watch *watch = view->watch;
	unsigned int i;

	for (; *bucket < wc_hold_table_buckets(&watch->table); ++*bucket) {
		if (!READ_ONCE(watch->table.buckets[*bucket]))
			continue;
		if (fill(view, *bucket))
			return -ENOMEM;
		for (i = 0; i < view->count; i++)
			watch->type->name_object(&view->holds[i].hold, view->holds[i].label.name);
		view->batch = view->holds;
		if (view->count)
			return view->count;
	}
	return 0;
}

int wc_view_take(struct wc_view *view, struct wc_watch *watch, unsigned int *place)
{
	bool has_objects = wc_watch_has_objects(watch->type);
	unsigned int pool;
	int err = 0;

	lockdep_assert_held(&wc_mutex);
	view->watch = watch;
	if (view->serial != watch->entry.serial) {
		view->serial = watch->entry.serial;
		wc_refresh_begin(watch);
		if (has_objects)
			err = fill(view, 0);
		wc_refresh_end(watch);
		for (pool = 0; pool < WC_MAX_POOLS; pool++)
			view->sums[pool] = wc_hold_table_sum(&watch->table, pool);
	}
	if (!has_objects)
		return take_bucket(view, place);
	if (err || *place >= DIV_ROUND_UP(view->count, WC_BATCH))
		return err;
	view->batch = &view->holds[*place * WC_BATCH];
	return min(view->count - *place * WC_BATCH, WC_BATCH + 0U);
}

void wc_view_cleanup(struct wc_view *view)
{
	vfree(view->holds);
	*view = (struct wc_view){};
}
