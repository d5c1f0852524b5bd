// SPDX-License-Identifier: GPL-2.0-only
/*
 * Shares each module's count out among the seen gets, the owners and what is unexplained.
 *
 * A file that was opened in the watch's sight is both a seen get and an owner, and must count
 * once. Its get stands for it while its opener has it. Once a file has changed hands, no one
 * can tell which get was whose, so they are all ended, and the owners take their place.
 */
#include "../../symbol/modules.h"
#include "../shares.h"
#include "modules_audit.h"
#include "modules_owners.h"

#ifdef CONFIG_MODULE_UNLOAD

/* A hook follows its change to the count within this long, even if it was preempted. */
#define WC_REF_IN_FLIGHT (HZ / 5)

struct audit {
	struct wc_hold_txn txn;
	struct wc_ref_owner *owners, *end;	/* the module's, in order of handle */
	s64 rest;				/* of its count, yet to be shared out */
	unsigned long listed;			/* jiffies before the owners were listed */
};

#define for_each_owner(owner, audit, kind)					\
	for (owner = (audit)->owners; owner < (audit)->end; owner++)		\
		if (wc_ref_kind_in(owner->handle) == (kind))

s64 wc_ref_end_seen(struct wc_hold_txn *txn, enum wc_ref_kind kind)
{
	struct hlist_node *after;
	struct wc_claim *claim;
	s64 sum = 0;

	wc_for_each_claim_safe(claim, after, txn->record) {
		if (claim->hold.row && wc_ref_kind_in(claim->hold.handle) == kind) {
			sum += claim->hold.value;
			wc_share_drop(txn, claim);
		}
	}
	return sum;
}

static s64 seen_of_kind(const struct audit *audit, enum wc_ref_kind kind)
{
	const struct wc_claim *claim;
	s64 sum = 0;

	wc_for_each_claim(claim, audit->txn.record)
		if (claim->hold.row && wc_ref_kind_in(claim->hold.handle) == kind)
			sum += claim->hold.value;
	return sum;
}

/* The seen gets in the process of @handle; or -1 if some have no caller, as an owner says more. */
static s64 seen_in(const struct audit *audit, u64 handle)
{
	const struct wc_claim *claim;
	s64 sum = 0;

	wc_for_each_claim(claim, audit->txn.record) {
		if (!claim->hold.row || claim->hold.handle != wc_ref_without_owner(handle))
			continue;
		if (*wc_watch_symbol(claim->hold.row) == *WC_UNKNOWN)
			return -1;
		sum += claim->hold.value;
	}
	return sum;
}

/* The references of the new owners in the process of @handle. */
static s64 new_in(const struct audit *audit, u64 handle)
{
	const struct wc_ref_owner *owner;
	s64 sum = 0;

	for (owner = audit->owners; owner < audit->end; owner++)
		if (owner->is_new &&
		    wc_ref_without_owner(owner->handle) == wc_ref_without_owner(handle))
			sum += owner->refs;
	return sum;
}

/* Is there a seen get for each new owner? One that has no process may be anyone's. */
static bool gets_suffice(const struct audit *audit, enum wc_ref_kind kind)
{
	s64 spare = seen_of_kind(audit, kind);
	const struct wc_ref_owner *owner;

	for_each_owner(owner, audit, kind) {
		if (!owner->is_new)
			continue;
		if (owner->task.tgid != WC_NO_TASK &&
		    seen_in(audit, owner->handle) < new_in(audit, owner->handle))
			return false;
		spare -= owner->refs;
	}
	return spare >= 0;
}

/* Gives up to @refs of the rest to the found share of part @handle. May return NULL. */
static struct wc_claim *give(struct audit *audit, u64 handle, s64 refs)
{
	struct wc_claim *claim;

	refs = min(refs, audit->rest);
	claim = refs > 0 ? wc_shares_make_found(&audit->txn, handle) : NULL;
	if (claim) {
		claim->hold.value = refs;
		audit->rest -= refs;
	}
	return claim;
}

/* Can the seen gets of @kind stand for its new owners, and does the count have room for them? */
static bool gets_fit(const struct audit *audit, enum wc_ref_kind kind)
{
	bool is_busy = jiffies - audit->txn.shard->touched <= WC_REF_IN_FLIGHT;
	s64 needed = seen_of_kind(audit, kind);
	const struct wc_ref_owner *owner;

	for_each_owner(owner, audit, kind)
		needed += owner->is_new ? 0 : owner->refs;
	/* The hooks see every put, so a busy count that is too low has one in flight. */
	return (needed <= audit->rest || is_busy) && gets_suffice(audit, kind);
}

static void share_out(struct audit *audit)
{
	const struct wc_ref_owner *owner;
	struct hlist_node *after;
	struct wc_claim *claim;
	enum wc_ref_kind kind;
	bool fit;

	wc_for_each_claim(claim, audit->txn.record)
		if (!claim->hold.row)
			claim->hold.value = 0;
	for (kind = 0; kind < WC_NR_REF_KINDS; kind++) {
		fit = gets_fit(audit, kind);
		if (fit)
			audit->rest = max(audit->rest - seen_of_kind(audit, kind), 0LL);
		else
			wc_ref_end_seen(&audit->txn, kind);
		for_each_owner(owner, audit, kind) {
			claim = give(audit, owner->handle, fit && owner->is_new ? 0 : owner->refs);
			if (!claim)
				continue;
			claim->hold.task = owner->task;
			memcpy(claim->owner, owner->name, sizeof(claim->owner));
		}
	}
	give(audit, WC_REF_OTHER_PART, audit->rest);
	wc_for_each_claim_safe(claim, after, audit->txn.record)
		if (!claim->hold.value)
			wc_claim_free(&audit->txn, claim);
}

/* A call may be in flight, or have come since the owners were listed. Is it worth waiting? */
static bool is_disputed(struct wc_census *census, struct audit *audit)
{
	const struct wc_claim *claim;
	enum wc_ref_kind kind;
	s64 sum = 0;

	wc_for_each_claim(claim, audit->txn.record)
		sum += claim->hold.value;
	if (sum != audit->rest)
		return !wc_census_believes(census, &audit->txn);
	if (time_before(audit->txn.shard->touched, audit->listed))
		return false;
	for (kind = WC_REF_FILE; kind < WC_NR_REF_KINDS; kind++)
		if (!gets_suffice(audit, kind))
			return !wc_census_believes(census, &audit->txn);
	return false;
}

static void audit_module(struct wc_census *census, struct audit *audit, const struct module *mod)
{
	struct wc_hold_txn *txn = &audit->txn;
	struct wc_ref_owner *owner;
	struct wc_claim *claim;
	struct wc_label label;

	wc_label_set(&label, mod->name, "", NULL);
	wc_census_enter(census, txn,
			(struct wc_object_ref){ (unsigned long)mod, (unsigned long)mod });
	/* The count rests at 1. module_refcount() is in no Android symbol list. */
	audit->rest = max(atomic_read(&mod->refcnt) - 1, 0);
	txn->kernel_count = audit->rest;
	if (!txn->record && !(audit->rest && wc_object_add(txn))) {
		census->is_full |= audit->rest;
		goto out;
	}
	wc_census_label(txn, &label);
	for (owner = audit->owners; owner < audit->end; owner++)
		owner->is_new = !wc_shares_found(txn, owner->handle);
	if (!is_disputed(census, audit)) {
		share_out(audit);
		census->is_full |= audit->rest;
	}
	wc_for_each_claim(claim, txn->record)
		wc_census_agree(census, claim);
out:
	wc_txn_exit(txn);
}

void wc_modules_audit(struct wc_census *census)
{
	struct audit audit = { .listed = jiffies };
	struct wc_ref_owners owners = {};
	const struct wc_module *module;
	struct wc_ref_owner *end;

	wc_ref_owners_find(&owners);
	end = owners.of + owners.count;
	list_for_each_entry(module, &wc_modules, node) {
		if (module->mod == THIS_MODULE)
			continue;
		audit.owners = owners.of;
		while (audit.owners < end && audit.owners->mod != module->mod)
			audit.owners++;
		audit.end = audit.owners;
		while (audit.end < end && audit.end->mod == module->mod &&
		       audit.end - audit.owners < WC_MAX_SHARES)
			audit.end++;
		audit_module(census, &audit, module->mod);
		cond_resched();
	}
	vfree(owners.of);
}

#endif
