// SPDX-License-Identifier: GPL-2.0-only
/* errors: the last lines that were refused, and why. */
#include "../../common/names.h"
#include "../base/escape.h"
#include "proc.h"

#define WC_ERRORS	32
#define WC_ERROR_SIZE	640

/* Guarded by mutex. */
static DEFINE_MUTEX(mutex);
static char rows[WC_ERRORS][WC_ERROR_SIZE];
static unsigned int count;

void wc_errors_add(int err, pid_t writer, const char *line, size_t len,
		   const struct wc_refusal *why)
{
	char number[sizeof("-2147483648")], *row;
	size_t used;

	snprintf(number, sizeof(number), "%d", -err);
	mutex_lock(&mutex);
	row = rows[count++ % WC_ERRORS];
	used = scnprintf(row, WC_ERROR_SIZE, "errno=%s pid=%d reason=",
			 wc_errno_name(-err) ?: number, writer);
	used += wc_escape(row + used, WC_ERROR_SIZE / 2, wc_refusal_reason(why, err),
			  sizeof(why->reason), WC_ESCAPE_PROSE);
	used += strscpy(row + used, " (line: ", WC_ERROR_SIZE - used);
	wc_escape(row + used, WC_ERROR_SIZE - used, line, len, WC_ESCAPE_PROSE);
	mutex_unlock(&mutex);
}

static int show(struct seq_file *file)
{
	unsigned int i;

	mutex_lock(&mutex);
	for (i = count > WC_ERRORS ? count - WC_ERRORS : 0; i < count; i++)
		seq_printf(file, "%s)\n", rows[i % WC_ERRORS]);
	mutex_unlock(&mutex);
	return 0;
}

const struct wc_proc_file wc_errors_file = {
	.name = "errors",
	.show = show,
};
