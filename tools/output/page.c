// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/escape.h"
#include "output/histogram.h"
#include "output/page.h"
#include "output/remarks.h"
#include "output/shortfalls.h"
#include "output/units.h"

#define TASKS_SHOWN	3

/* page_survey_values() adds the columns of values. */
static const struct grid_column page_columns[NR_PAGE_COLUMNS] = {
	[COLUMN_COUNT] = { "COUNT", true },
	[COLUMN_SHARE] = { "SHARE", true },
	[COLUMN_BEFORE] = { "BEFORE", true },
	[COLUMN_AFTER] = { "AFTER", true },
	[COLUMN_CHANGE] = { "CHANGE", true },
	[COLUMN_RATE_BEFORE] = { "BEFORE/S", true },
	[COLUMN_RATE_AFTER] = { "AFTER/S", true },
	[COLUMN_RATE_CHANGE] = { "RATE", true },
	[COLUMN_EVENT] = { "EVENT", false },
	[COLUMN_CALLER] = { "CALLER", false },
	[COLUMN_MODULE] = { "MODULE", false },
	[COLUMN_POLICY] = { "POLICY", false },
	[COLUMN_OBJECT] = { "OBJECT", false },
	[COLUMN_TASK] = { "TASK", false },
	[COLUMN_PID] = { "PID", true },
	[COLUMN_CPU] = { "CPU", true },
	[COLUMN_DURATION] = { "DURATION", true },
	[COLUMN_TOTAL_BEFORE] = { "TOTAL BEFORE", true },
	[COLUMN_TOTAL] = { "TOTAL", true },
	[COLUMN_MEAN_BEFORE] = { "MEAN BEFORE", true },
	[COLUMN_MEAN] = { "MEAN", true },
	[COLUMN_MIN] = { "MIN", true },
	[COLUMN_MAX] = { "MAX", true },
	[COLUMN_LABELS] = { "VALUES", false },
	[COLUMN_TASKS] = { "TASKS", false },
	[COLUMN_CAUSE] = { "CAUSE", false },
};

void page_counts(struct page *page, s64 after, s64 before)
{
	struct grid *grid = &page->grid;

	if (page->report->is_diff) {
		grid_cell(grid, COLUMN_BEFORE, "%lld", before);
		grid_cell(grid, COLUMN_AFTER, "%lld", after);
		grid_cell(grid, COLUMN_CHANGE, after == before ? "%lld" : "%+lld", after - before);
	} else {
		grid_cell(grid, COLUMN_COUNT, "%lld", after);
		grid_cell(grid, COLUMN_SHARE, "%.1f%%", percent(after, page->view.total[SIDE_AFTER]));
	}
}

void page_rates(struct page *page, const struct row *row)
{
	double before = row->rate[SIDE_BEFORE], after = row->rate[SIDE_AFTER];
	struct grid *grid = &page->grid;

	if (!page->report->is_diff || before < 0 || after < 0)
		return;

	grid_cell(grid, COLUMN_RATE_BEFORE, "%.*f", before < 100 ? 2 : 0, before);
	grid_cell(grid, COLUMN_RATE_AFTER, "%.*f", after < 100 ? 2 : 0, after);
	if (!before || !after)
		grid_cell(grid, COLUMN_RATE_CHANGE, "%s", before ? "gone" : after ? "new" : "");
	else
		grid_cell(grid, COLUMN_RATE_CHANGE, "%+.1f%%", 100 * (after - before) / before);
}

void page_event(struct page *page, enum page_column column, const struct event *event)
{
	grid_cell(&page->grid, column, *event->key.target ? "%s (%s)%s" : "%s%s%s", event->key.name,
		  event->key.target, event->key.unloaded ? UNLOADED_MARK : "");
}

void page_keys(struct page *page, const struct cell_key *key)
{
	struct grid *grid = &page->grid;

	if (key->event)
		grid_cell(grid, page->report->counts_holds ? COLUMN_OBJECT : COLUMN_POLICY, "%s",
			  key->event->key.object);
	if (key->task)
		grid_cell(grid, COLUMN_TASK, "%s", task_name(key->task));
	if (key->pid != NO_PID)
		grid_cell(grid, COLUMN_PID, "%d", key->pid);
	if (key->cpu != NO_CPU)
		grid_cell(grid, COLUMN_CPU, "%d", key->cpu);
	if (key->has_value || key->text)
		grid_cell(grid, COLUMN_VALUE, "%s", key_value_words(key).text);
	if (key->has_bucket)
		grid_cell(grid, COLUMN_DURATION, "%s", bucket_words(key->bucket).text);
}

static void add_tasks(struct page *page, const struct row *row)
{
	const struct row_task *task = row->tasks;
	char text[TASKS_SHOWN * 160 + 32] = "";
	int len = 0;

	for (int i = 0; task && i < TASKS_SHOWN; i++, task = task->next) {
		len += sprintf(text + len, "%s%.128s", i ? ", " : "", task_name(task->key.task));
		if (row->nr_tasks > 1)
			len += sprintf(text + len, " x%lld", task->count);
	}
	if (task)
		sprintf(text + len, ", %zu more", row->nr_tasks - TASKS_SHOWN);
	grid_cell(&page->grid, COLUMN_TASKS, "%s", text);
}

void page_details(struct page *page, const struct row *row)
{
	if (page->report->has_durations)
		page_times(page, row_time(row, SIDE_AFTER), row_time(row, SIDE_BEFORE));
	if (page->has_values)
		page_values(page, row);
	if (!row->key.task && !page->report->is_diff)
		add_tasks(page, row);
}

static void survey(struct page *page)
{
	const struct row *row = map_first(&page->view.rows);

	page->only = row ? row->key.event : NULL;
	for (; row; row = map_next(row)) {
		const struct event *event = row->key.event;

		if (page->only && (event->key.name != page->only->key.name || event->key.unloaded ||
				   event->key.target != page->only->key.target))
			page->only = NULL;
	}
}

static void print_event(FILE *out, const struct event *event)
{
	escape_print(out, event->key.name, "");
	if (*event->key.target) {
		fputs(" (", out);
		escape_print(out, event->key.target, "");
		fputc(')', out);
	}
}

static void print_total(FILE *out, const struct page *page, enum side side)
{
	s64 total = page->view.total[side];

	fprintf(out, "%lld %s%s", total, page->report->counts_holds ? "hold" : "call", plural(total));
	if (page->only && page->only->probe->age_ns[side])
		fprintf(out, " in %s", duration_label(page->only->probe->age_ns[side]).text);
}

static void print_title(FILE *out, const struct page *page)
{
	if (page->only) {
		print_event(out, page->only);
		fputs(": ", out);
	}
	if (page->report->is_diff) {
		print_total(out, page, SIDE_BEFORE);
		fputs(" before, ", out);
	}
	print_total(out, page, SIDE_AFTER);
	if (page->report->is_diff)
		fputs(" after", out);
	if (page->report->filtered)
		fprintf(out, "; %lld more filtered out", page->report->filtered);
	fputs(map_count(&page->view.rows) ? "\n\n" : "\n", out);
}

static int print_histogram(FILE *out, const struct event *event)
{
	fputs("\nValues of ", out);
	print_event(out, event);
	if (*event->key.object) {
		fputc(' ', out);
		escape_print(out, event->key.object, "");
		fputs(", in ", out);
		escape_print(out, event->key.unit, "");
	}
	fputs(":\n", out);
	return histogram_print_values(out, event->histogram);
}

static int print_counts(FILE *out, struct page *page, int (*fill)(struct page *page))
{
	const struct report *report = page->report;
	const struct event *event;
	int err = view_build(&page->view, report, page->layout->by, page->layout->order);

	if (err)
		return err;
	survey(page);
	page_survey_values(page);
	print_title(out, page);
	err = fill(page);
	err = grid_print(&page->grid, out) ?: err;
	if (page->left_out)
		fprintf(out, "... and %zu more\n", page->left_out);
	if (page->has_named_range)
		fputs("\nErrnos, enums, flags and hex have no sum; --by +value gives each a row.\n", out);

	if (!report->is_diff)
		err = err ?: page_durations(out, page);
	map_for_each(event, &report->profile.events)
		if (page->layout->histogram && event->histogram && !event->no_amounts && !report->is_diff)
			err = err ?: print_histogram(out, event);
	fputc('\n', out);
	return err;
}

/* @why is the reason to give if there are no gaps to explain it. */
static void print_inexact(FILE *out, const char *prefix, const char *name,
			  const struct accuracy *accuracy, const char *why)
{
	if (!accuracy->inexact)
		return;
	fputs(prefix, out);
	escape_print(out, name, "");
	if (accuracy->gaps)
		fprintf(out, " is not exact: it has %lld gap%s, when its hook was switched off, a CPU came or went, or a child process could not be followed\n",
			accuracy->gaps, plural(accuracy->gaps));
	else
		fprintf(out, " is not exact: %s\n", why);
}

static void print_handoffs(FILE *out, const char *prefix, const char *side, s64 lost)
{
	if (lost)
		fprintf(out, "%s%s%lld hand-off%s lost: the module's table was full, so some causes are " WC_UNKNOWN "\n",
			prefix, side, lost, plural(lost));
}

struct remarks {
	FILE *out;
	const char *prefix;
	bool is_diff;
};

static int print_shortfall(void *data, const struct shortfall_remark *remark)
{
	const struct remarks *remarks = data;

	fprintf(remarks->out, "%s%s", remarks->prefix,
		!remarks->is_diff ? "" : remark->side == SIDE_AFTER ? "after: " : "before: ");
	escape_print(remarks->out, remark->probe, "");
	fprintf(remarks->out, ": %s\n", remark->text);
	return 0;
}

void page_inexact(FILE *out, const char *prefix, const struct report *report)
{
	const struct watch *watch;
	const struct probe *probe;

	shortfalls_walk(report, print_shortfall, &(struct remarks){ out, prefix, report->is_diff });
	map_for_each(probe, &report->profile.probes)
		if (filter_wants_event(&report->filter, probe->name))
			print_inexact(out, prefix, probe->name, &probe->accuracy,
				      "the kernel may hide hits from its hook, as when a BPF program shares its event");
	map_for_each(watch, &report->holds.watches)
		if (filter_wants_event(&report->filter, watch->name))
			print_inexact(out, prefix, watch->name, &watch->accuracy,
				      "it may have missed an acquire or a release");
	print_handoffs(out, prefix, "before: ", report->losses[SIDE_BEFORE].handoffs);
	print_handoffs(out, prefix, report->is_diff ? "after: " : "", report->losses[SIDE_AFTER].handoffs);
}

static void print_side(FILE *out, const char *prefix, const char *name, struct losses losses)
{
	fprintf(out, "%s%s%s%lld event%s lost", prefix, name, losses.gaps ? "at least " : "",
		add_clamped(losses.lost, losses.gaps), plural(add_clamped(losses.lost, losses.gaps)));
	fprintf(out, ", %lld line%s unread", losses.unread, plural(losses.unread));
	if (losses.callerless)
		fprintf(out, ", %lld event%s with no caller", losses.callerless,
			plural(losses.callerless));
	fputc('\n', out);
}

void page_losses(FILE *out, const char *prefix, const struct report *report)
{
	if (report->is_diff)
		print_side(out, prefix, "before: ", report_losses(report, SIDE_BEFORE));
	print_side(out, prefix, report->is_diff ? "after: " : "", report_losses(report, SIDE_AFTER));
	page_inexact(out, prefix, report);
}

int page_write(FILE *out, const struct report *report, const struct layout *layout,
	       int (*fill)(struct page *page))
{
	struct page page = { .out = out, .report = report, .layout = layout, .grid = GRID(page.columns, "") };
	int err;

	memcpy(page.columns, page_columns, sizeof(page.columns));
	err = shows_counts(report, layout) ? print_counts(out, &page, fill) : 0;
	view_free(&page.view);
	if (!err && shows_holds(report, layout))
		err = page_holds(out, report, layout);
	if (!err && report->counts_holds)
		err = remarks_print(out, report);
	if (!err)
		page_losses(out, "", report);
	return err;
}
