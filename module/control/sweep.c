// SPDX-License-Identifier: GPL-2.0-only
/*
 * A mark and sweep of the symbols that no row refers to, which runs while hits go
 * on. A hit gets a symbol id from a cached site, from a row, or by interning the
 * symbol, which marks it. So once the sites cached before the unmarking have been
 * retired, only rows and calls under way can refer to an unmarked symbol.
 */
#include "../base/mutex.h"
#include "../cause/origins.h"
#include "../count/channel.h"
#include "../count/skip.h"
#include "../probe/entry.h"
#include "../watch/types/modules_kinds.h"
#include "sweep.h"

static void mark_rows(void)
{
	static struct wc_key key;	/* too large for the stack; guarded by wc_mutex */
	struct wc_tally *tally;
	unsigned int slot;
	struct wc_row *row;

	for (slot = 0; (row = wc_counts_next(&slot, &tally)); slot++) {
		wc_row_key(row, &key);
		wc_key_mark(&key);
		cond_resched();
	}
}

void wc_sweep(const struct list_head *entries)
{
	const struct wc_range all_text = { .size = ULONG_MAX };
	struct wc_usage symbols;
	struct wc_entry *entry;

	lockdep_assert_held(&wc_mutex);
	wc_symbols_usage(&symbols);
	if (symbols.used <= symbols.size / 2)
		return;
	wc_symbols_unmark();
	wc_guard_synchronize();
	wc_sites_retire(&all_text);
	list_for_each_entry(entry, entries, node)
		if (entry->ops->mark)
			entry->ops->mark(entry);
	/* A call that was no longer under way just now may not have its row yet. */
	wc_guard_synchronize();
	mark_rows();
	wc_symbols_unhash();
	list_for_each_entry(entry, entries, node)
		wc_skip_forget(entry->capture.skip);
	wc_origins_forget();
	wc_channels_forget();
	wc_ref_kinds_forget();
	wc_symbols_compact();
}
