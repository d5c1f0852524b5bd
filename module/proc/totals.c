// SPDX-License-Identifier: GPL-2.0-only
/* totals: what each caller of each watch has held, with its live holds up to now. */
#include "../control/control.h"
#include "../watch/refresh.h"
#include "../watch/view.h"
#include "row.h"

struct times {
	u32 tally;		/* id of the tally that owned the slot in gather() */
	u64 holds, held, winning, longest;
};

struct state {
	struct wc_row_cursor cursor;
	struct times *times;	/* by slot */
};

static void add_live(struct times *times, const struct wc_viewed *viewed)
{
	struct times *total;

	if (!viewed->hold.row)
		return;
	total = &times[viewed->hold.row->slot];
	total->held += viewed->age;
	total->winning += viewed->won;
	total->longest = max(total->longest, viewed->age);
}

static void read_ended(struct times *times)
{
	struct wc_tally *tally;
	struct wc_row *row;
	unsigned int slot;
	s64 held;

	memset(times, 0, wc_counts_slots() * sizeof(*times));
	for (slot = 0; (row = wc_counts_next(&slot, &tally)); slot++) {
		if (!tally->owner || !wc_entry_watch(tally->owner))
			continue;
		wc_row_read(row, &times[slot].holds, &held);
		times[slot].tally = tally->id;
		times[slot].held = held;
		times[slot].winning = atomic64_read(&row->stats[WC_STAT_WINNING]);
		times[slot].longest = atomic64_read(&row->stats[WC_STAT_MAX]);
	}
}

/*
 * Reads the totals of ended holds before it adds the live ones, so that a hold which
 * ends in between is left out, and never counted twice. A census can end holds, so
 * one comes before both.
 */
static int gather(struct times *times)
{
	struct wc_view view = {};
	struct wc_entry *entry;
	struct wc_watch *watch;
	unsigned int place;
	int count = 0, i;

	list_for_each_entry(entry, &wc_entries, node) {
		watch = wc_entry_watch(entry);
		if (watch) {
			wc_refresh_begin(watch);
			wc_refresh_end(watch);
		}
	}
	read_ended(times);
	list_for_each_entry(entry, &wc_entries, node) {
		watch = wc_entry_watch(entry);
		if (!watch || watch->type->shape == WC_SHAPE_LONGEST ||
		    watch->type->counts_live_time || count < 0)
			continue;
		for (place = 0; (count = wc_view_take(&view, watch, &place)) > 0; place++) {
			for (i = 0; i < count; i++)
				add_live(times, &view.batch[i]);
			cond_resched();
		}
	}
	wc_view_cleanup(&view);
	return count;
}

static int show_header(struct seq_file *file, struct state *state)
{
	if (!state->times)
		state->times = wc_table_alloc(wc_counts_slots(), sizeof(*state->times));
	wc_show_header(file);
	return state->times ? gather(state->times) : -ENOMEM;
}

static int show(struct seq_file *file, void *item)
{
	struct state *state = wc_proc_state(file);
	struct wc_row_cursor *cursor = &state->cursor;
	const struct wc_watch *watch;
	const struct times *times;
	u64 unchanged, stray;

	if (item == SEQ_START_TOKEN)
		return show_header(file, state);
	times = &state->times[cursor->row->slot];
	unchanged = atomic64_read(&cursor->row->stats[WC_STAT_UNCHANGED]);
	stray = atomic64_read(&cursor->row->stats[WC_STAT_STRAY]);
	if (times->tally != cursor->tally->id ||
	    !(times->holds || times->held || unchanged || stray))
		return SEQ_SKIP;
	watch = wc_entry_watch(cursor->tally->owner);
	seq_printf(file,
		   "watch=%s holds=%llu held_ns=%llu winning_ns=%llu longest_ns=%llu unchanged=%llu stray=%llu",
		   watch->entry.spec->name, times->holds, times->held,
		   watch->type->shape == WC_SHAPE_LIMIT ? times->winning : times->held,
		   times->longest, unchanged, stray);
	if (cursor->row == &cursor->tally->overflow)
		seq_puts(file, " overflow=1");
	wc_row_key(cursor->row, &cursor->key);
	wc_show_caller(file, &cursor->key);
	return 0;
}

static void close(void *state, const void *owner)
{
	vfree(((struct state *)state)->times);
}

static const struct seq_operations rows = {
	.start = wc_rows_start,
	.next = wc_rows_next,
	.stop = wc_rows_stop,
	.show = show,
};

const struct wc_proc_file wc_totals_file = {
	.name = "totals",
	.seq = &rows,
	.state_size = sizeof(struct state),
	.close = close,
};
