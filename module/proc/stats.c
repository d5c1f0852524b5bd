// SPDX-License-Identifier: GPL-2.0-only
/*
 * stats: the hits and losses of each probe and watch, how full the tables are, and
 * what this build can do.
 */
#include "../cause/hooks.h"
#include "../cause/pending.h"
#include "../control/control.h"
#include "../count/stack_texts.h"
#include "../hook/attach.h"
#include "../probe/probe.h"
#include "../symbol/lookup.h"
#include "../watch/setup.h"
#include "../watch/types/list.h"
#include "row.h"
#include "skipped.h"

static const char * const losses[WC_NR_HIT_STATS] = {
	[WC_LOST_RECURSION]	= " lost_recursion=",
	[WC_LOST_MISSED]	= " lost_missed=",
	[WC_LOST_FAULT]		= " lost_fault=",
	[WC_LOST_CUT]		= " lost_cut=",
	[WC_LOST_UNRETURNED]	= " lost_unreturned=",
	[WC_LOST_FULL]		= " lost_full=",
	[WC_LOST_BUSY]		= " lost_busy=",
};

static void show_hooks(struct seq_file *file, const char *label, unsigned int hooks)
{
	static const char * const names[] = WC_HOOK_NAMES;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(names); i++) {
		if (hooks & BIT(i)) {
			seq_printf(file, "%s%s", label, names[i]);
			label = ",";
		}
	}
}

/* Has every call that reached the hooks been seen, or counted as lost? */
static bool is_exact(const struct wc_tap_status *status)
{
	return !status->may_hide && !status->gaps;
}

static void show_probe(struct seq_file *file, const struct wc_entry *entry,
		       const struct wc_tap_status *status, const struct wc_hit_counts *stats,
		       u64 lost)
{
	u64 counted = wc_tally_count(entry->tally), overflow;
	s64 sum;

	wc_row_read(&entry->tally->overflow, &overflow, &sum);
	seq_printf(file, " attached=%d exact=%d age_ns=%llu hits=%llu counted=%llu overflow=%llu",
		   !!status->attached, is_exact(status),
		   wc_elapsed(entry->since, wc_now()),
		   counted + stats->of[WC_HITS_FILTERED] + lost, counted, overflow);
	if (wc_tap_is_function(entry->taps))
		wc_show_u64(file, " functions=", status->attached);
	if (entry->taps->returned)
		seq_printf(file, " under_way=%u calls=%u", status->under_way,
			   entry->taps->max_calls);
	if (entry->is_waiting)
		seq_puts(file, " waiting=1");
}

/* Returns the size of the watch's table of holds, in bytes. */
static size_t show_watch(struct seq_file *file, const struct wc_watch *watch,
			 const struct wc_tap_status *status, const struct wc_hit_counts *stats,
			 u64 lost)
{
	struct wc_usage usage;
	u64 overflow;
	s64 held;

	wc_row_read(&watch->entry.tally->overflow, &overflow, &held);
	wc_hold_table_usage(&watch->table, &usage);
	seq_printf(file, " exact=%d age_ns=%llu live=%u size=%u hits=%llu missed_releases=%llu",
		   is_exact(status) && !lost && !overflow && !watch->partial &&
		   !stats->of[WC_HITS_REPLACED],
		   wc_elapsed(watch->entry.since, wc_now()), usage.used, usage.size,
		   stats->of[WC_HITS_SEEN] + stats->of[WC_LOST_RECURSION] +
		   stats->of[WC_LOST_MISSED],
		   stats->of[WC_HITS_REPLACED]);
	wc_show_u64(file, " overflow=", overflow);
	wc_show_u64(file, " listed=", watch->is_listed);
	if (watch->type->show_stats)
		watch->type->show_stats(file, watch);
	return usage.bytes;
}

static size_t show_entry(struct seq_file *file, struct wc_entry *entry)
{
	const struct wc_watch *watch = wc_entry_watch(entry);
	struct wc_tap_status status = {};
	struct wc_hit_counts stats;
	size_t bytes = 0;
	unsigned int i;
	u64 lost;

	for (i = 0; i < entry->nr_taps; i++) {
		wc_tap_collect(&entry->taps[i]);
		wc_tap_status(&entry->taps[i], &status);
	}
	status.gaps += wc_filter_gaps(&entry->filter);
	lost = wc_hit_stats_read(&entry->stats, &stats);
	seq_printf(file, "%s=%s", watch ? "watch" : "probe", entry->spec->name);
	if (status.hooks)
		show_hooks(file, " hook=", status.hooks);
	else
		seq_puts(file, " hook=none");
	if (watch)
		bytes = show_watch(file, watch, &status, &stats, lost);
	else
		show_probe(file, entry, &status, &stats, lost);
	wc_show_u64(file, " filtered=", stats.of[WC_HITS_FILTERED]);
	wc_show_u64(file, " lost=", lost);
	for (i = WC_FIRST_LOSS; i < (watch ? WC_NR_HIT_STATS : WC_LOST_FULL); i++)
		wc_show_u64(file, losses[i], stats.of[i]);
	wc_show_u64(file, " unsent=", stats.of[WC_HITS_UNSENT]);
	wc_show_u64(file, " gaps=", status.gaps);
	if (!watch && wc_probe_emitter(entry)->channel)
		seq_puts(file, " recorded=1");
	if (status.pins)
		seq_printf(file, " pins=%s", status.pins->name);
	wc_show_skipped(file, entry->capture.skip);
	seq_putc(file, '\n');
	return bytes + status.bytes;
}

static size_t show_table(struct seq_file *file, const char *name,
			 void (*measure)(struct wc_usage *usage))
{
	struct wc_usage usage;

	measure(&usage);
	seq_printf(file, "table=%s used=%u size=%u\n", name, usage.used, usage.size);
	return usage.bytes;
}

static size_t show_pending(struct seq_file *file)
{
	struct wc_usage usage;
	u64 lost = wc_pending_usage(&usage);

	seq_printf(file, "table=pending used=%u size=%u lost=%llu\n", usage.used, usage.size, lost);
	return usage.bytes;
}

static int show(struct seq_file *file)
{
	const struct wc_named_watch *named;
	const char *label = " watches=";
	struct wc_entry *entry;
	size_t bytes = 0;

	mutex_lock(&wc_mutex);
	list_for_each_entry(entry, &wc_entries, node)
		bytes += show_entry(file, entry);
	bytes += show_table(file, "sites", wc_sites_usage);
	bytes += show_table(file, "symbols", wc_symbols_usage);
	bytes += show_table(file, "keys", wc_counts_usage);
	if (wc_causes_are_followed())
		bytes += show_pending(file);
	bytes += wc_hit_memory() + wc_lookup_memory() + wc_stack_texts_memory();
	mutex_unlock(&wc_mutex);

	seq_printf(file, "unwinder=%s", wc_unwinder_name());
	show_hooks(file, " hooks=", wc_taps_hooks());
	for (named = wc_named_watches; named->name; named++) {
		if (!wc_watch_missing(named->type)) {
			seq_printf(file, "%s%s", label, named->name);
			label = ",";
		}
	}
	seq_printf(file, " memory=%zu\n", bytes);
	return 0;
}

const struct wc_proc_file wc_stats_file = {
	.name = "stats",
	.show = show,
};
