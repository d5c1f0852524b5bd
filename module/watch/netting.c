// SPDX-License-Identifier: GPL-2.0-only
/*
 * A put does not say which get it undoes. So it is matched with the finest group of shares
 * that has one: those of the same function in the same process, of the same function, of
 * the same module in the same process, or of the same module or process.
 *
 * If that group has several shares, any of them may be the one. They are then merged into
 * a share that claims only what they have in common, so that no name is ever a guess.
 * No share goes below zero, and a count has no more shares than it has gets.
 */
#include <linux/jhash.h>

#include "../symbol/names.h"
#include "netting.h"

/* How closely a share matches a put. */
enum match {
	EXACT, SAME_FUNCTION, SAME_PROCESS_AND_MODULE, SAME_PROCESS, SAME_MODULE, NO_MATCH,
	WHOLE_PART,	/* in a private part, where the same code makes every put */
};

struct put {
	const struct wc_count_call *call;
	u64 hashes;		/* of its caller */
	pid_t tgid;
	bool by_process;	/* the process says something about whose put it is */
	bool by_via;		/* some share has the put's consumer handle */
	enum match match;	/* of the closest share */
	struct wc_claim *found;	/* the part's found share, if that has any gets */
	unsigned int nr_seen, nr_eligible;
};

/* A caller's symbol in pieces. Neither ends in a NUL. */
struct names {
	const char *function, *module;
	size_t function_len, module_len;	/* 0 if unknown, or in vmlinux */
};

static struct names names_of(const struct wc_row *row)
{
	const char *symbol = wc_watch_symbol(row), *module = strchrnul(symbol, '[');

	return (struct names){
		.function = symbol,
		.function_len = *symbol == *WC_UNKNOWN ? 0 : wc_name_stem(symbol),
		.module = module,
		.module_len = *module ? strchrnul(module, ']') + 1 - module : 0,
	};
}

static noinline u64 hash_names(const struct wc_row *row)
{
	struct names names = names_of(row);
	u32 module = 0, function = 0;

	if (names.function_len || names.module_len)
		module = jhash(names.module, names.module_len, 0) | 1;
	if (names.function_len)
		function = jhash(names.function, names.function_len, module) | 1;
	return (u64)module << 32 | function;
}

/* Hashes of the module and function of the caller in @row. Each is 0 if it is unknown. */
static __always_inline u64 hashes_of(const struct wc_hold_txn *txn, const struct wc_row *row)
{
	atomic64_t *cached = &txn->watch->caller_hashes[row->slot];
	u64 hashes = atomic64_read(cached);

	if (unlikely(!hashes)) {
		hashes = hash_names(row);
		atomic64_set(cached, hashes);
	}
	return hashes;
}

/* Are two names the same? An unknown name is the same as any other if @maybe is set. */
static __always_inline bool is_same(u32 a, u32 b, bool maybe)
{
	return a && b ? a == b : maybe;
}

static __always_inline bool same_module(u64 a, u64 b, bool maybe)
{
	return is_same(upper_32_bits(a), upper_32_bits(b), maybe);
}

static __always_inline bool same_function(u64 a, u64 b, bool maybe)
{
	return is_same(lower_32_bits(a), lower_32_bits(b), maybe) && same_module(a, b, maybe);
}

/* How closely @claim is known to match; or with @maybe, how closely it might. */
static __always_inline enum match match_of(const struct put *put, const struct wc_claim *claim,
					   bool maybe)
{
	bool process = claim->hold.flags & WC_HOLD_ANY_PROCESS ? maybe :
								 claim->hold.task.tgid == put->tgid;

	if (same_function(claim->share.hashes, put->hashes, maybe))
		return process ? EXACT : SAME_FUNCTION;
	process &= put->by_process;
	if (same_module(claim->share.hashes, put->hashes, maybe))
		return process ? SAME_PROCESS_AND_MODULE : SAME_MODULE;
	return process ? SAME_PROCESS : NO_MATCH;
}

static __always_inline bool is_seen_in_part(const struct put *put, const struct wc_claim *claim)
{
	return claim->hold.row && claim->hold.handle == put->call->handle;
}

static __always_inline bool is_eligible(const struct put *put, const struct wc_claim *claim)
{
	return is_seen_in_part(put, claim) &&
	       (!put->by_via || !claim->share.via || claim->share.via == put->call->via);
}

/* A merged share is in the group if one of the gets that it stands for might be. */
static bool is_in_group(const struct put *put, const struct wc_claim *claim)
{
	return is_eligible(put, claim) && match_of(put, claim, put->match != EXACT) <= put->match;
}

/* Sets @put's found, nr_seen and by_via. */
static __always_inline void take_stock(struct wc_hold_txn *txn, struct put *put)
{
	struct wc_claim *claim;

	wc_for_each_claim(claim, txn->record) {
		if (claim->hold.handle != put->call->handle)
			continue;
		if (!claim->hold.row) {
			put->found = claim->hold.value ? claim : NULL;
			continue;
		}
		put->nr_seen++;
		put->by_via |= claim->share.via && claim->share.via == put->call->via;
		claim->share.hashes = hashes_of(txn, claim->hold.row);
	}
}

/* Sets @put's match and nr_eligible. Returns the last share that is eligible. */
static __always_inline struct wc_claim *choose_group(struct wc_hold_txn *txn, struct put *put)
{
	struct wc_claim *claim, *last = NULL;

	put->match = NO_MATCH;
	wc_for_each_claim(claim, txn->record) {
		if (!is_eligible(put, claim))
			continue;
		last = claim;
		put->nr_eligible++;
		put->match = min(put->match, match_of(put, claim, false));
	}
	if (put->call->is_private && put->match > SAME_FUNCTION)
		put->match = WHOLE_PART;
	else if (put->match >= SAME_MODULE && put->by_process && !put->by_via)
		txn->record->mixes_processes = true;
	/* The process's get in another module is no likelier than a get in the put's own. */
	if (put->match == SAME_PROCESS)
		put->match = SAME_MODULE;
	return last;
}

/* What the shares of a group have in common. */
struct group {
	struct wc_claim *first;
	unsigned int count;
	s64 value;
	bool same_row, same_function, same_module, same_process, same_via;
};

static void survey(struct wc_hold_txn *txn, const struct put *put, struct group *group)
{
	struct wc_claim *claim, *first = NULL;
	u64 hashes;

	*group = (struct group){
		.same_row = true, .same_function = true, .same_module = true, .same_process = true,
		.same_via = true,
	};
	wc_for_each_claim(claim, txn->record) {
		if (!is_in_group(put, claim))
			continue;
		first = first ?: claim;
		hashes = first->share.hashes;
		group->count++;
		group->value += claim->hold.value;
		group->same_row &= claim->hold.row == first->hold.row;
		group->same_function &= same_function(claim->share.hashes, hashes, false);
		group->same_module &= same_module(claim->share.hashes, hashes, false);
		group->same_process &= claim->hold.task.tgid == first->hold.task.tgid &&
				       !(claim->hold.flags & WC_HOLD_ANY_PROCESS);
		group->same_via &= claim->share.via == first->share.via;
	}
	group->first = first;
}

/*
 * Returns a row for "function [module]" or "? [module]", with no offset or stack, or else
 * for "?". This spoils the hit's key.
 */
static struct wc_row *common_row(struct wc_hold_txn *txn, const struct group *group)
{
	struct names names = names_of(group->first->hold.row);
	struct wc_hit *hit = txn->hit;
	size_t len;
	u32 symbol;

	if (!group->same_function) {
		names.function = WC_UNKNOWN;
		names.function_len = strlen(WC_UNKNOWN);
	}
	len = names.function_len;
	memcpy(hit->stack, names.function, len);
	if (group->same_module && names.module_len) {
		hit->stack[len++] = ' ';
		memcpy(hit->stack + len, names.module, names.module_len);
		len += names.module_len;
	}
	hit->stack[len] = '\0';
	symbol = strcmp(hit->stack, WC_UNKNOWN) ? wc_symbols_intern(hit->stack, len, false) :
						  WC_SYMBOL_UNKNOWN;
	wc_watch_recall(txn->watch, hit, NULL);
	hit->key.caller = symbol == WC_SYMBOL_UNKEPT ? WC_SYMBOL_UNKNOWN : symbol;
	return wc_counts_row(hit, txn->watch->entry.tally, WC_KEY_PAIR(tally), 0);
}

/* Ends the shares of the put's group, except for @kept. */
static void drop_group(struct wc_hold_txn *txn, const struct put *put, const struct wc_claim *kept)
{
	struct hlist_node *after;
	struct wc_claim *claim;

	wc_watch_recall(txn->watch, txn->hit, put->call->row);
	wc_for_each_claim_safe(claim, after, txn->record)
		if (claim != kept && is_in_group(put, claim))
			wc_share_drop(txn, claim);
}

/* A share from an earlier merge that already claims no more than the group has in common. */
static struct wc_claim *find_merged(struct wc_hold_txn *txn, const struct put *put,
				    const struct group *group, const struct wc_row *row)
{
	struct wc_claim *claim;

	wc_for_each_claim(claim, txn->record)
		if (is_in_group(put, claim) && claim->hold.row == row &&
		    (group->same_process || claim->hold.flags & WC_HOLD_ANY_PROCESS))
			return claim;
	return NULL;
}

/* Replaces the shares of a group by one that has all their gets, but for the one being put. */
static void merge(struct wc_hold_txn *txn, const struct put *put, const struct group *group)
{
	struct wc_row *row = group->same_row ? group->first->hold.row : common_row(txn, group);
	struct wc_claim *claim = find_merged(txn, put, group, row);
	u64 via = group->same_via ? group->first->share.via : 0;
	struct wc_task task = group->first->hold.task;
	s64 old = claim ? claim->hold.value : 0;

	if (group->same_process)
		wc_task_keep_process(&task);
	else
		wc_task_clear(&task);
	drop_group(txn, put, claim);

	if (task.tgid == WC_NO_TASK && !strcmp(wc_watch_symbol(row), WC_UNKNOWN)) {
		if (claim)
			wc_share_drop(txn, claim);
		claim = wc_shares_make_found(txn, put->call->handle);
		if (claim) {
			claim->hold.value += group->value - 1;
			claim->share.netted = WC_NETTED_NONE;
		}
		wc_txn_report(txn, "effect", NULL, 0, 0);
		return;
	}
	if (!claim) {
		claim = wc_share_add(txn, put->call->handle, via);
		if (!claim)
			return;
		wc_txn_assign(txn, &claim->hold, row);
		claim->hold.flags = group->same_process ? 0 : WC_HOLD_ANY_PROCESS;
	}
	claim->hold.task = task;
	claim->share.via = via;
	claim->hold.value = group->value - 1;
	wc_watch_recall(txn->watch, txn->hit, row);
	if (claim->hold.value != old)
		wc_txn_report(txn, old ? "get" : "merge", &claim->hold, old, claim->hold.value);
}

/* Notes on the shares that remain how coarse a grouping this put needed. */
static void note_netting(struct wc_hold_txn *txn, const struct put *put)
{
	static const enum wc_netting nettings[] = {
		[EXACT] = WC_NETTED_FUNCTION,
		[SAME_FUNCTION] = WC_NETTED_FUNCTION,
		[SAME_PROCESS_AND_MODULE] = WC_NETTED_PROCESS,
		[SAME_MODULE] = WC_NETTED_MODULE,
		[NO_MATCH] = WC_NETTED_NONE,
		[WHOLE_PART] = WC_NETTED_PROCESS,
	};
	enum wc_netting netted = put->by_via && put->nr_eligible == 1 ? WC_NETTED_HANDLE :
									nettings[put->match];
	struct wc_claim *claim;

	wc_for_each_claim(claim, txn->record)
		if (is_seen_in_part(put, claim))
			claim->share.netted = max(claim->share.netted, netted);
}

/* Behind a filter, puts with no get are expected. */
static void count_stray(struct wc_hold_txn *txn, const struct wc_count_call *call)
{
	if (!txn->watch->entry.filter.active)
		wc_txn_stray(txn, call->row);
}

/* A put that matches no seen get may undo an unexplained one, or any seen one after all. */
static noinline void put_unmatched(struct wc_hold_txn *txn, const struct put *put)
{
	const struct wc_count_call *call = put->call;
	struct wc_claim *found;

	if (put->nr_seen) {
		found = wc_shares_reset(txn, call->handle, wc_shares_sum(txn, call->handle) - 1);
		if (found)
			found->share.netted = WC_NETTED_NONE;
		wc_watch_recall(txn->watch, txn->hit, call->row);
	} else if (put->found) {
		wc_share_put(txn, put->found);
	}
	count_stray(txn, call);
}

/*
 * With no census, any count may have gets that are older than the watch. A put that cannot
 * have a function, a process or a module in common with a seen get is taken for one of theirs.
 */
static noinline bool is_foreign(struct wc_hold_txn *txn, const struct put *put)
{
	struct wc_claim *claim;

	wc_for_each_claim(claim, txn->record)
		if (is_seen_in_part(put, claim) &&
		    (match_of(put, claim, true) != NO_MATCH ||
		     (put->tgid != WC_NO_TASK && claim->hold.task.tgid == put->tgid)))
			return false;
	return true;
}

static noinline void put_in_group(struct wc_hold_txn *txn, const struct put *put)
{
	struct group group;

	survey(txn, put, &group);
	if (group.count == 1)
		wc_share_put(txn, group.first);
	else
		merge(txn, put, &group);
}

void wc_netting_put(struct wc_hold_txn *txn, const struct wc_count_call *call)
{
	struct put put = { .call = call, .tgid = wc_hit_tgid(txn->hit) };
	struct wc_claim *last = NULL;
	bool ends_last;

	if (txn->record)
		take_stock(txn, &put);
	if (put.nr_seen) {
		put.by_process = wc_shares_go_by_process(txn);
		put.hashes = hashes_of(txn, call->row);
		last = choose_group(txn, &put);
	}
	if (!last || (put.match == NO_MATCH && !put.by_via && put.found)) {
		put_unmatched(txn, &put);
		return;
	}
	if (put.match == NO_MATCH && !txn->watch->type->enumerate && is_foreign(txn, &put)) {
		count_stray(txn, call);
		note_netting(txn, &put);
		return;
	}
	ends_last = put.nr_seen == 1 && last->hold.value == 1;
	if (put.nr_eligible == 1)
		wc_share_put(txn, last);
	else
		put_in_group(txn, &put);
	if (!ends_last)
		note_netting(txn, &put);
}
