// SPDX-License-Identifier: GPL-2.0-only
/*
 * holders: a row for each live hold. A whole bucket is copied at a time, so the rows
 * of one object are a consistent snapshot.
 */
#include "../control/control.h"
#include "../symbol/modules.h"
#include "../watch/view.h"
#include "row.h"

struct state {
	struct wc_view view;
	struct wc_key key;
};

/* *@pos has a watch's serial number in its upper half, and a bucket in its lower half. */
static void *bucket_at(struct seq_file *file, loff_t *pos)
{
	struct state *state = wc_proc_state(file);
	struct wc_entry *entry;
	unsigned int bucket;
	int count;

	list_for_each_entry(entry, &wc_entries, node) {
		if (!wc_entry_watch(entry) || entry->serial < upper_32_bits(*pos))
			continue;
		bucket = entry->serial == upper_32_bits(*pos) ? lower_32_bits(*pos) : 0;
		count = wc_view_take(&state->view, wc_entry_watch(entry), &bucket);
		*pos = (loff_t)entry->serial << 32 | bucket;
		if (count)
			return count < 0 ? ERR_PTR(count) : state;
	}
	return NULL;
}

static void *start(struct seq_file *file, loff_t *pos)
{
	mutex_lock(&wc_mutex);
	return *pos ? bucket_at(file, pos) : SEQ_START_TOKEN;
}

static void *next(struct seq_file *file, void *item, loff_t *pos)
{
	++*pos;
	return bucket_at(file, pos);
}

static u64 winning_time(const struct wc_view *view, const struct wc_hold *hold)
{
	switch (view->watch->type->shape) {
	case WC_SHAPE_LIMIT:
		return hold->won_at ? wc_elapsed(hold->won_at, view->now) : 0;
	case WC_SHAPE_LONGEST:
		return 0;
	default:
		return wc_elapsed(hold->since, view->now);
	}
}

/* @object is a real hold, which names the object. @hold may be made up, for an unexplained row. */
static void show_hold(struct seq_file *file, struct state *state, const struct wc_hold *object,
		      const struct wc_hold *hold, const struct wc_object_state *known)
{
	const struct wc_view *view = &state->view;
	const struct wc_entry *entry = &view->watch->entry;
	bool wins = wc_view_wins(view, hold, known);
	char name[WC_OBJECT_NAME_SIZE];

	seq_puts(file, "watch=");
	seq_puts(file, entry->spec->name);
	wc_show_text(file, " object=", wc_watch_object_name(view->watch, object, name),
		     WC_OBJECT_NAME_SIZE);
	wc_show_s64(file, " value=", hold->value);
	wc_show_u64(file, " winner=", wins);
	wc_show_u64(file, " age_ns=", wc_elapsed(hold->since, view->now));
	if (hold->row) {
		wc_show_u64(file, " id=", hold->id);
		wc_show_task(file, hold->task.comm, hold->task.pid);
	}
	wc_show_u64(file, " winning_ns=", wins ? winning_time(view, hold) : 0);
	wc_show_s64(file, " effective=", known->effective);
	if (view->watch->type->show_object)
		view->watch->type->show_object(file, object);
	if (hold->flags & WC_HOLD_UNPAIRED)
		seq_printf(file, " gets=%u puts=%u paired=0", hold->gets, hold->puts);
	if (!hold->row)
		seq_puts(file, " unexplained=1");
	wc_row_key(hold->row ?: &entry->tally->overflow, entry->tally, &state->key);
	wc_show_caller(file, &state->key);
}

static int show(struct seq_file *file, void *item)
{
	struct state *state = item;
	struct wc_object_state known;
	const struct wc_hold *hold;
	unsigned int first, end, i;

	if (item == SEQ_START_TOKEN) {
		wc_show_header(file);
		return 0;
	}
	for (first = 0; first < state->view.count; first = end) {
		end = wc_view_object(&state->view, first, &known);
		for (i = first; i < end; i++) {
			hold = wc_view_hold(&state->view, i);
			/* Leave out an adopted request that has only the default value. */
			if (hold->row || hold->value != WC_DEFAULT_VALUE)
				show_hold(file, state, hold, hold, &known);
		}
		if (known.has_unexplained) {
			const struct wc_hold rest = {
				.value = known.unexplained,
				.since = state->view.watch->entry.since,
			};

			show_hold(file, state, wc_view_hold(&state->view, first), &rest, &known);
		}
	}
	return 0;
}

static void close(void *state, const void *owner)
{
	wc_view_cleanup(&((struct state *)state)->view);
}

static const struct seq_operations buckets = {
	.start = start,
	.next = next,
	.stop = wc_rows_stop,
	.show = show,
};

const struct wc_proc_file wc_holders_file = {
	.name = "holders",
	.seq = &buckets,
	.state_size = sizeof(struct state),
	.close = close,
};
