// SPDX-License-Identifier: GPL-2.0-only
/*
 * wakeup: who keeps the system awake.
 *
 * The kernel's tracepoints give only a source's name, which sources can share, so this hooks
 * the functions. Those hooks run before the source is locked. So each hold records which of
 * the source's activations it is for, as its handle. A hold that lost a race then does not
 * match the source's active_count, and a census ends it.
 */
#include <linux/device.h>
#include <linux/pm_wakeup.h>

#include "../../base/peek.h"
#include "../counted.h"
#include "wakeup_sources.h"

#ifdef CONFIG_PM_SLEEP

/* Each calls the matching function for a source, whose hook fires too unless it was inlined. */
static const char * const outer[] = {
	"pm_stay_awake", "pm_relax", "pm_wakeup_dev_event", "wakeup_source_unregister",
	"wakeup_source_destroy", NULL
};

struct source {
	const struct wakeup_source *address;
	const struct wakeup_source *state;	/* the same, or a copy */
};

static __always_inline bool begin(struct wc_hold_txn *txn, struct wc_tap *tap, struct wc_hit *hit,
				  const struct wakeup_source *source)
{
	struct wc_object_ref ref = { (unsigned long)source, (unsigned long)source, source };

	return wc_object_begin(txn, wc_tap_watch(tap), hit, ref);
}

/* Ends every hold on the source. Returns true if one of them was seen. */
static __always_inline bool drop_all(struct wc_hold_txn *txn)
{
	struct hlist_node *after;
	struct wc_claim *claim;
	bool was_seen = false;

	if (!txn->record)
		return false;
	wc_for_each_claim_safe(claim, after, txn->record) {
		was_seen |= !!claim->hold.row;
		wc_share_drop(txn, claim);
	}
	return was_seen;
}

/* Records a call on a source that is active already. Returns false if the caller takes over. */
static noinline bool repeat(struct wc_hold_txn *txn, u64 activation, struct wc_row *row,
			    bool renews)
{
	struct wc_hold unseen = { .value = 1 };
	struct wc_hold *hold = &unseen;
	struct wc_claim *claim;

	if (txn->record)
		wc_for_each_claim(claim, txn->record)
			if (claim->hold.handle == activation && claim->hold.row)
				hold = &claim->hold;
	txn->kernel_count = 1;
	if (!renews) {
		wc_txn_unchanged(txn, hold, row);
	} else if (hold->row) {
		wc_txn_give_up(txn, hold);
		wc_txn_assign(txn, hold, row);
		wc_txn_task(txn, &hold->task);
		wc_txn_report(txn, "update", hold, 1, 1);
	}
	return !renews || hold->row;
}

/* @renews: if the source is active, the call changes when that ends, and takes the hold over. */
static __always_inline void activate(struct wc_hold_txn *txn, struct source source,
				     struct wc_row *row, bool renews)
{
	u64 activation = READ_ONCE(source.state->active_count);
	struct wc_claim *claim;

	/* Pairs with the source's lock. A count that is too old only makes the hold unexplained. */
	smp_rmb();
	if (!source.state->active)
		activation++;
	else if (repeat(txn, activation, row, renews))
		return;
	drop_all(txn);
	claim = wc_share_add(txn, activation, 0);
	if (likely(claim))
		wc_share_begin(txn, claim, row);
}

/* Staying awake cancels a pending timeout. */
static __always_inline void stay_awake(struct wc_tap *tap, struct wc_hit *hit, struct source source)
{
	struct wc_row *row = wc_watch_outer_caller(wc_tap_watch(tap), hit, outer);
	struct wc_hold_txn txn;

	if (row && begin(&txn, tap, hit, source.address)) {
		activate(&txn, source, row, source.state->timer_expires);
		wc_object_end(&txn);
	}
}

/* An event with no timeout ends at once, even if the source was active. */
static void event(struct wc_tap *tap, struct wc_hit *hit, struct source source)
{
	struct wc_row *row = wc_watch_outer_caller(wc_tap_watch(tap), hit, outer);
	unsigned long expires = source.state->timer_expires;
	unsigned int ms = wc_hit_arg(hit, 1);
	struct wc_hold_txn txn;

	if (!row || !begin(&txn, tap, hit, source.address))
		return;
	if (ms || !source.state->active)
		activate(&txn, source, row,
			 !expires || time_after(jiffies + msecs_to_jiffies(ms), expires));
	if (!ms && !drop_all(&txn))
		wc_txn_stray(&txn, row);
	wc_object_end(&txn);
}

/* @is_asked: a driver made this call, so it is a stray if it ends nothing that was seen. */
static __always_inline void deactivate(struct wc_tap *tap, struct wc_hit *hit,
				       const struct wakeup_source *source, bool is_asked)
{
	struct wc_hold_txn txn;
	struct wc_row *row;

	if (!begin(&txn, tap, hit, source))
		return;
	if (unlikely(!txn.quiet))
		wc_watch_caller(txn.watch, hit);
	if (unlikely(!drop_all(&txn))) {
		row = is_asked ? wc_watch_outer_caller(txn.watch, hit, outer) : NULL;
		if (row)
			wc_txn_stray(&txn, row);
		else if (txn.record)
			wc_txn_report(&txn, "effect", NULL, 0, 0);
	}
	wc_object_end(&txn);
}

static __always_inline void relax(struct wc_tap *tap, struct wc_hit *hit, struct source source)
{
	deactivate(tap, hit, source.address, true);
}

static void on_timeout(struct wc_tap *tap, struct wc_hit *hit)
{
	const struct timer_list *timer = (void *)wc_hit_arg(hit, 0);
	const struct wakeup_source *source = container_of(timer, struct wakeup_source, timer);
	unsigned long expires = READ_ONCE(source->timer_expires);

	if (expires && time_after_eq(jiffies, expires))
		deactivate(tap, hit, source, false);
}

static void on_unregister(struct wc_tap *tap, struct wc_hit *hit)
{
	deactivate(tap, hit, (void *)wc_hit_arg(hit, 0), false);
}

/*
 * The hook runs before the kernel takes dev->power.lock, so another CPU may be
 * freeing the device's source. The kernel detaches a source before freeing it, so a
 * copy is valid if the source is still attached after the copy was made.
 */
static void with_device(struct wc_tap *tap, struct wc_hit *hit,
			void (*call)(struct wc_tap *tap, struct wc_hit *hit, struct source source))
{
	const struct device *dev = (void *)wc_hit_arg(hit, 0);
	const struct wakeup_source *attached = dev ? READ_ONCE(dev->power.wakeup) : NULL;
	struct wakeup_source copy;

	if (!attached || !wc_peek(copy, *attached))
		return;
	/* Pairs with the lock that device_wakeup_detach() drops before the source is freed. */
	smp_rmb();
	if (READ_ONCE(dev->power.wakeup) == attached)
		call(tap, hit, (struct source){ attached, &copy });
}

/*
 * Defines on_CALL(), for a function that takes a source which its caller keeps
 * alive, and on_device_CALL(), for the one that takes a device.
 */
#define DEFINE_HOOKS(call)							\
static void on_##call(struct wc_tap *tap, struct wc_hit *hit)			\
{										\
	const struct wakeup_source *source = (void *)wc_hit_arg(hit, 0);	\
										\
	if (source)								\
		call(tap, hit, (struct source){ source, source });		\
}										\
										\
static void on_device_##call(struct wc_tap *tap, struct wc_hit *hit)		\
{										\
	with_device(tap, hit, call);						\
}

DEFINE_HOOKS(stay_awake)
DEFINE_HOOKS(event)
DEFINE_HOOKS(relax)

static const struct wc_watch_hook hooks[] = {
	{ .function = "pm_wakeup_timer_fn", .hit = on_timeout },
	{ WC_FUNCTION(wakeup_source_unregister), .hit = on_unregister },
	{ WC_FUNCTION(__pm_relax), .hit = on_relax },
	{ WC_FUNCTION(pm_relax), .hit = on_device_relax },
	{ WC_FUNCTION(pm_wakeup_ws_event), .hit = on_event },
	{ WC_FUNCTION(pm_wakeup_dev_event), .hit = on_device_event },
	{ WC_FUNCTION(pm_stay_awake), .hit = on_device_stay_awake },
	{ WC_FUNCTION(__pm_stay_awake), .hit = on_stay_awake },
};

static void label_object(u64 object, const void *subject, struct wc_label *label)
{
	wc_wakeup_source_label(subject, label);
}

#endif

const struct wc_watch_type wc_wakeup_watch = {
#ifdef CONFIG_PM_SLEEP
	.shape = WC_SHAPE_COUNTED,
	.size = 2048,
	.skip = wc_plumbing_wakeup_sources,
	WC_WATCH_HOOKS(hooks),
	.enumerate = wc_wakeup_sources_enumerate,
	.label_object = label_object,
#else
	.missing = "CONFIG_PM_SLEEP",
#endif
};
