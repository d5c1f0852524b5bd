// SPDX-License-Identifier: GPL-2.0-only
/*
 * modules: why a module is in use.
 *
 * The kernel's tracepoints fire after each change to a count, and not for a get that fails or
 * for built-in code. By then a put may have let the module go, so the hooks use its address only
 * as a key. This module is left out, since whoever reads the answer may be what pins it.
 */
#include "../../base/peek.h"
#include "../../compat/mutex.h"
#include "../counted.h"
#include "modules_audit.h"

#ifdef CONFIG_MODULE_UNLOAD

/* What a record has besides the part of a call, among the claims of the call's kind. */
struct stock {
	struct wc_claim *seen;		/* one of the seen shares */
	struct wc_claim *owned;		/* one of the others: the caller's, if it has any */
	bool has_part;			/* the call's own part has a seen share */
	bool has_several;		/* more than one process has seen shares */
	unsigned int nr_claims;		/* of any kind */
};

static __always_inline struct stock take_stock(const struct wc_hold_txn *txn, u64 part)
{
	struct stock stock = {};
	struct wc_claim *claim;

	if (!txn->record)
		return stock;
	wc_for_each_claim(claim, txn->record) {
		stock.nr_claims++;
		if (wc_ref_kind_in(claim->hold.handle) != wc_ref_kind_in(part))
			continue;
		if (claim->hold.row) {
			stock.has_part |= claim->hold.handle == part;
			stock.has_several |= stock.seen &&
					     stock.seen->hold.handle != claim->hold.handle;
			stock.seen = claim;
		} else if (!stock.owned || wc_ref_without_owner(claim->hold.handle) == part) {
			stock.owned = claim;
		}
	}
	return stock;
}

/* Adds gets that the next census will find the owners of, if they have any. */
static void add_unseen(struct wc_hold_txn *txn, u64 part, s64 count)
{
	struct wc_claim *found = count ? wc_shares_make_found(txn, part) : NULL;

	if (found)
		found->hold.value += count;
	wc_txn_report(txn, "effect", NULL, 0, 0);
}

/* The put may undo any seen get of its kind, so none of them can be named any longer. */
static void put_any(struct wc_hold_txn *txn, const struct wc_count_call *call)
{
	s64 sum;

	txn->kernel_count = wc_txn_effective(txn) - 1;
	wc_watch_recall(txn->watch, txn->hit, NULL);
	sum = wc_ref_end_seen(txn, wc_ref_kind_in(call->handle));
	wc_watch_recall(txn->watch, txn->hit, call->row);
	add_unseen(txn, WC_REF_OTHER_PART, sum - 1);
}

/* A put by a process with no seen get of its kind: the file or mount was another's, or older. */
static noinline void put_elsewhere(struct wc_hold_txn *txn, struct wc_count_call *call)
{
	struct stock stock = take_stock(txn, call->handle);
	struct wc_claim *found = wc_shares_found(txn, WC_REF_OTHER_PART);

	call->row = wc_watch_caller(txn->watch, txn->hit);
	if (stock.owned && wc_ref_without_owner(stock.owned->hold.handle) == call->handle &&
	    stock.owned->hold.task.tgid != WC_NO_TASK) {
		found = stock.owned;
	} else if (stock.seen && (stock.has_several || stock.owned || found)) {
		put_any(txn, call);
		return;
	} else if (stock.seen || !(stock.owned || found)) {
		call->handle = stock.seen ? stock.seen->hold.handle : WC_REF_OTHER_PART;
		call->is_private = stock.seen;
		wc_counted_take(txn, call);
		return;
	}
	wc_share_put(txn, found ?: stock.owned);
	wc_txn_stray(txn, call->row);
}

static __always_inline struct wc_count_call call_on(struct wc_hit *hit, const struct module *mod,
						    enum wc_ref_kind kind)
{
	/* What is done under wc_mutex is done for this module. */
	if (wc_compat_holds_mutex(&wc_mutex))
		kind = WC_REF_DERIVED;
	return (struct wc_count_call){
		.object = (unsigned long)mod,
		.subject = mod,
		.handle = wc_ref_part(kind, kind > WC_REF_OTHER ? wc_hit_tgid(hit) : 0),
		.is_private = kind > WC_REF_OTHER,
	};
}

/* wc_watch_caller(), with no walk if @direct is the answer. */
static __always_inline struct wc_row *caller_of(struct wc_watch *watch, struct wc_hit *hit,
						u32 direct)
{
	const struct wc_capture *capture = &watch->entry.capture;

	if (!READ_ONCE(capture->direct) || !in_task() ||
	    wc_skip_verdict(capture->skip, direct) != WC_SKIP_ELIGIBLE)
		return wc_watch_caller(watch, hit);
	hit->key.target = 0;
	hit->key.caller = direct;
	hit->key.depth = 0;
	return wc_watch_marked_row(watch, hit, WC_SYMBOL_UNKNOWN);
}

static __always_inline void get(struct wc_watch *watch, struct wc_hit *hit,
				const struct module *mod, unsigned long ip)
{
	struct wc_count_call call;
	struct wc_hold_txn txn;
	struct stock stock;
	u32 direct;

	if (mod == THIS_MODULE)
		return;
	call = call_on(hit, mod, wc_ref_kind_of(hit, ip, &direct));
	call.row = caller_of(watch, hit, direct);
	if (!wc_counted_begin(&txn, watch, hit, &call))
		return;
	stock = call.is_private ? take_stock(&txn, call.handle) : (struct stock){};
	if (unlikely(wc_ref_kind_in(call.handle) == WC_REF_DERIVED))
		add_unseen(&txn, call.handle, 1);
	else if (unlikely(stock.nr_claims >= WC_MAX_SHARES && !stock.has_part))
		add_unseen(&txn, WC_REF_OTHER_PART, 1);
	else
		wc_counted_add(&txn, &call);
	wc_object_end(&txn);
}

/* Any derived claim will do, since a census finds them all afresh. */
static noinline void put_derived(struct wc_hold_txn *txn, u64 part)
{
	struct wc_claim *owned = take_stock(txn, part).owned;

	if (!owned)
		return;
	wc_share_put(txn, owned);
	wc_watch_caller(txn->watch, txn->hit);
	wc_txn_report(txn, "effect", NULL, 0, 0);
}

static __always_inline void put(struct wc_watch *watch, struct wc_hit *hit,
				const struct module *mod, unsigned long ip)
{
	struct wc_count_call call;
	struct wc_hold_txn txn;
	u32 direct;

	if (mod == THIS_MODULE)
		return;
	call = call_on(hit, mod, wc_ref_kind_of(hit, ip, &direct));
	if (!wc_counted_begin(&txn, watch, hit, &call))
		return;
	if (unlikely(wc_ref_kind_in(call.handle) == WC_REF_DERIVED))
		put_derived(&txn, call.handle);
	else if (call.is_private && unlikely(!take_stock(&txn, call.handle).has_part))
		put_elsewhere(&txn, &call);
	else
		wc_counted_take(&txn, &call);
	wc_object_end(&txn);
}

/* A forced unload or a failed init leaves references, and another module may get the address. */
static void destroy(struct wc_watch *watch, struct wc_hit *hit, const struct module *mod)
{
	wc_watch_caller(watch, hit);
	wc_counted_destroy(watch, hit, (unsigned long)mod);
}

#define COUNT_PARAMS struct module *mod, unsigned long ip

static WC_DEFINE_PROBE(on_get, COUNT_PARAMS, get(wc_tap_watch(tap), hit, mod, ip))
static WC_DEFINE_PROBE(on_put, COUNT_PARAMS, put(wc_tap_watch(tap), hit, mod, ip))
static WC_DEFINE_PROBE(on_free, struct module *mod, destroy(wc_tap_watch(tap), hit, mod))

static const struct wc_watch_hook hooks[] = {
	{ "module:module_free", on_free },
	{ "module:module_put", on_put },
	{ "module:module_get", on_get },
};

static void label_object(u64 object, const void *subject, struct wc_label *label)
{
	const struct module *mod = subject;

	wc_peek_string(label->name, mod->name, sizeof(mod->name));
	label->instance[0] = '\0';
}

static int prepare(struct wc_watch *watch, struct wc_refusal *why)
{
	return wc_ref_kinds_init();
}

static void cleanup(struct wc_watch *watch)
{
	wc_ref_kinds_cleanup();
}

#endif

const struct wc_watch_type wc_modules_watch = {
#ifdef CONFIG_MODULE_UNLOAD
	.shape = WC_SHAPE_COUNTED,
	.size = 4096,
	.skip = wc_ref_plumbing,
	WC_WATCH_HOOKS(hooks),
	.prepare = prepare,
	.cleanup = cleanup,
	.enumerate = wc_modules_audit,
	.label_object = label_object,
#else
	.missing = "CONFIG_MODULE_UNLOAD",
#endif
};
