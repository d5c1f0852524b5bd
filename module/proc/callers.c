// SPDX-License-Identifier: GPL-2.0-only
/* callers: a row for each key of each probe. */
#include <linux/slab.h>

#include "../control/control.h"
#include "../probe/probe.h"
#include "row.h"

static void show_target(struct seq_file *file, const struct wc_spec *spec, u32 symbol)
{
	const char *text = wc_symbols[symbol]->text;

	seq_puts(file, " target=");
	if (symbol == WC_SYMBOL_UNKNOWN)
		seq_puts(file, spec->target);
	else
		seq_write(file, text, strchrnul(text, '+') - text);
}

static void show_by(struct seq_file *file, unsigned int by, const struct wc_key *key)
{
	if (by & WC_BY_TASK && key->pid >= 0)
		wc_show_task(file, key->comm, key->pid);
	if (by & WC_BY_VALUE)
		wc_show_s64(file, " value=", key->value);
	if (by & WC_BY_CPU)
		wc_show_u64(file, " cpu=", key->cpu);
}

static int show(struct seq_file *file, void *item)
{
	struct wc_row_cursor *cursor = item;
	const struct wc_entry *entry;
	s64 sum, min, max;
	u64 count;

	if (item == SEQ_START_TOKEN) {
		wc_show_header(file);
		return 0;
	}
	entry = cursor->tally->owner;
	wc_row_read(cursor->row, &count, &sum);
	if (!entry || entry->ops != &wc_probe_ops || !count)
		return SEQ_SKIP;
	wc_row_key(cursor->row, &cursor->key);
	min = atomic64_read(&cursor->row->stats[WC_STAT_MIN]);
	max = atomic64_read(&cursor->row->stats[WC_STAT_MAX]);

	seq_puts(file, "probe=");
	seq_puts(file, entry->spec->name);
	show_target(file, entry->spec, cursor->key.target);
	wc_show_u64(file, " count=", count);
	wc_show_s64(file, " sum=", sum);
	if (cursor->tally->has_range && min <= max) {
		wc_show_s64(file, " min=", min);
		wc_show_s64(file, " max=", max);
	}
	if (cursor->row == &cursor->tally->overflow)
		seq_puts(file, " overflow=1");
	else
		show_by(file, entry->spec->by, &cursor->key);
	wc_show_caller(file, &cursor->key);
	return 0;
}

static int take_line(const char *line, size_t len, const void *owner, struct wc_refusal *why)
{
	char *copy = kmemdup_nul(line, len, GFP_KERNEL), *name, *verb;
	int err = 0;

	if (!copy)
		return -ENOMEM;
	name = strim(copy);
	verb = strsep(&name, " \t");
	if (!strcmp(verb, "clear"))
		err = wc_control_clear(name ? skip_spaces(name) : NULL, why);
	else if (*verb)
		err = wc_refuse(why, -EINVAL, "callers takes only 'clear' or 'clear NAME'");
	kfree(copy);
	return err;
}

static const struct seq_operations rows = {
	.start = wc_rows_start,
	.next = wc_rows_next,
	.stop = wc_rows_stop,
	.show = show,
};

const struct wc_proc_file wc_callers_file = {
	.name = "callers",
	.seq = &rows,
	.state_size = sizeof(struct wc_row_cursor),
	.line = take_line,
};
