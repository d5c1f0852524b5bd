// SPDX-License-Identifier: GPL-2.0-only
/* Prints the names that a probe has looked past. */
#include "row.h"
#include "skipped.h"

void wc_show_skipped(struct seq_file *file, const struct wc_skip *skip)
{
	const struct wc_past *past = skip ? skip->past : NULL;
	const char *name, *end;

	if (!past)
		return;
	/* Pairs with the release in note_skipped(). */
	end = past->names + smp_load_acquire(&past->used);
	for (name = past->names; name < end; name += strlen(name) + 1)
		wc_show_text(file, name == past->names ? " skipped=" : ",", name, strlen(name));
	if (READ_ONCE(past->cut))
		seq_puts(file, " skipped_cut=1");
}
