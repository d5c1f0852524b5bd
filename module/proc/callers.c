// SPDX-License-Identifier: GPL-2.0-only
/* callers: a row for each key of each probe. */
#include "../base/escape.h"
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

static void show_sum(struct seq_file *file, const char *suffix, s64 sum, const atomic64_t *least,
		     const atomic64_t *greatest)
{
	static const char * const labels[] = { " sum", " min", " max" };
	const s64 numbers[] = { sum, atomic64_read(least), atomic64_read(greatest) };
	unsigned int i;

	for (i = 0; i < (numbers[1] <= numbers[2] ? ARRAY_SIZE(labels) : 1); i++) {
		seq_puts(file, labels[i]);
		wc_show_s64(file, suffix, numbers[i]);
	}
}

static void show_sums(struct seq_file *file, const struct wc_row_cursor *cursor, s64 first)
{
	const struct wc_row *row = cursor->row;
	const struct wc_sum *sum = wc_row_sums(row);
	char suffix[] = "2=";

	if (cursor->tally->nr_values)
		show_sum(file, "=", first, &row->stats[WC_STAT_MIN], &row->stats[WC_STAT_MAX]);
	else
		seq_puts(file, " sum=0");
	for (; sum < wc_row_sums(row) + row->nr_sums; sum++, suffix[0]++)
		show_sum(file, suffix, atomic64_read(&sum->sum), &sum->min, &sum->max);
}

static void show_by(struct seq_file *file, const struct wc_entry *entry, const struct wc_key *key)
{
	unsigned int by = wc_probe_by(entry);

	if (by & WC_BY_TASK && key->pid >= 0)
		wc_show_task(file, key->comm, key->pid);
	if (by & WC_BY_VALUE && !wc_probe_values(entry)->has_text)
		wc_show_s64(file, " value=", key->value);
	if (by & WC_BY_CPU)
		wc_show_u64(file, " cpu=", key->cpu);
	if (by & WC_BY_DURATION)
		wc_show_u64(file, " bucket_ns=", wc_bucket_start(key->bucket));
}

/* @value is NULL unless the row is that of one value. */
static void show_values(struct seq_file *file, const struct wc_values *values,
			struct wc_key *key, const s64 *value)
{
	/* Guarded by wc_mutex. */
	static char text[sizeof(values->label) + 2 * WC_ESCAPED_SIZE(WC_MAX_TEXT)];
	const struct wc_operand *first = &values->of[0];

	seq_write(file, text, wc_values_spell(values, key, value, text, sizeof(text)));
	if (value && first->form == WC_AS_NUMBER &&
	    (values->names || (first->base == WC_BASE_RETVAL && !first->nr_derefs)) &&
	    wc_names_spell(values->names, *value, text, WC_MAX_NAME))
		wc_show_text(file, " text=", text, WC_MAX_NAME);
}

static int show(struct seq_file *file, void *item)
{
	struct wc_row_cursor *cursor = item;
	const struct wc_entry *entry;
	bool overflows;
	u64 count;
	s64 sum;

	if (item == SEQ_START_TOKEN) {
		wc_show_header(file);
		return 0;
	}
	entry = cursor->tally->owner;
	wc_row_read(cursor->row, &count, &sum);
	if (!entry || entry->ops != &wc_probe_ops || !count)
		return SEQ_SKIP;
	wc_row_key(cursor->row, &cursor->key);
	overflows = cursor->row == &cursor->tally->overflow;

	seq_puts(file, "probe=");
	seq_puts(file, entry->spec->name);
	show_target(file, entry->spec, cursor->key.target);
	wc_show_u64(file, " count=", count);
	show_sums(file, cursor, sum);
	if (overflows)
		seq_puts(file, " overflow=1");
	else
		show_by(file, entry, &cursor->key);
	show_values(file, wc_probe_values(entry), &cursor->key,
		    !overflows && wc_probe_by(entry) & WC_BY_VALUE ? &cursor->key.value : NULL);
	wc_show_caller(file, &cursor->key);
	return 0;
}

static int command(void *state, const char *verb, const char *name, struct wc_refusal *why)
{
	if (strcmp(verb, "clear"))
		return wc_refuse(why, -EINVAL, "callers takes only 'clear' or 'clear NAME'");
	return wc_control_clear(name, why);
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
	.line = wc_proc_command,
	.command = command,
};
