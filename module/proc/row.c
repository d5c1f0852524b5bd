// SPDX-License-Identifier: GPL-2.0-only
/* Steps through the rows of counts, and prints fields. */
#include "../base/decimal.h"
#include "../base/escape.h"
#include "../base/mutex.h"
#include "../count/notes.h"
#include "../symbol/modules.h"
#include "row.h"

/* *@pos is a row's slot plus one, so a reader can resume after rows were added or freed. */
static void *row_at(struct seq_file *file, loff_t *pos)
{
	struct wc_row_cursor *cursor = wc_proc_state(file);
	unsigned int slot;

	if (*pos > wc_counts_slots())
		return NULL;
	slot = *pos - 1;
	cursor->row = wc_counts_next(&slot, &cursor->tally);
	*pos = slot + 1;
	return cursor->row ? cursor : NULL;
}

void *wc_rows_start(struct seq_file *file, loff_t *pos)
{
	mutex_lock(&wc_mutex);
	return *pos ? row_at(file, pos) : SEQ_START_TOKEN;
}

void *wc_rows_next(struct seq_file *file, void *item, loff_t *pos)
{
	lockdep_assert_held(&wc_mutex);
	++*pos;
	return row_at(file, pos);
}

void wc_rows_stop(struct seq_file *file, void *item)
{
	mutex_unlock(&wc_mutex);
}

void wc_show_header(struct seq_file *file)
{
	seq_puts(file, WC_FORMAT_MAGIC __stringify(WC_FORMAT_VERSION) "\n");
}

static void show_number(struct seq_file *file, const char *label, u64 number, bool is_signed)
{
	char text[WC_DECIMAL_SIZE], *end = text + sizeof(text);
	const char *start = wc_decimal(end, number, is_signed);

	seq_puts(file, label);
	seq_write(file, start, end - start);
}

void wc_show_u64(struct seq_file *file, const char *label, u64 number)
{
	show_number(file, label, number, false);
}

void wc_show_s64(struct seq_file *file, const char *label, s64 number)
{
	show_number(file, label, number, true);
}

void wc_show_text(struct seq_file *file, const char *label, const char *text, size_t len)
{
	char escaped[WC_ESCAPED_SIZE(WC_MAX_NAME)];

	seq_puts(file, label);
	seq_write(file, escaped, wc_escape(escaped, sizeof(escaped), text, len, WC_ESCAPE_FIELD));
}

void wc_show_task(struct seq_file *file, const char *comm, pid_t pid)
{
	wc_show_text(file, " task=", comm, TASK_COMM_LEN);
	wc_show_s64(file, " pid=", pid);
}

static void show_symbol(struct seq_file *file, u32 id)
{
	seq_write(file, wc_symbols[id]->text, wc_symbols[id]->len);
}

void wc_show_caller(struct seq_file *file, const struct wc_key *key)
{
	static char notes[WC_NOTES_FIXED + WC_MAX_DEPTH * WC_MAX_NAME];	/* under wc_mutex */
	unsigned int i;

	lockdep_assert_held(&wc_mutex);
	seq_write(file, notes, wc_notes_spell(key, notes, sizeof(notes)));
	seq_puts(file, " caller=");
	show_symbol(file, key->caller);
	for (i = 0; i < key->depth; i++) {
		if (i)
			seq_putc(file, ';');
		else
			seq_puts(file, " stack=");
		show_symbol(file, key->frames[i]);
	}
	seq_putc(file, '\n');
}
