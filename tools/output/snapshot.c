// SPDX-License-Identifier: GPL-2.0-or-later
/* A profile as the module's callers and stats files would show it, to be read again later. */
#include "output/escape.h"
#include "output/format.h"

static void print_field(FILE *out, const char *key, const char *text)
{
	fputs(key, out);
	escape_print(out, text, " =;\\");
}

static void print_values(FILE *out, const struct row *row)
{
	const struct tally *tally = &row->tally[SIDE_AFTER];

	fprintf(out, " count=%lld sum=%lld", tally->count, tally_has_sum(tally) ? tally->sum : 0);
	if (tally->flags & TALLY_RANGE)
		fprintf(out, " min=%lld max=%lld", tally->least, tally->greatest);
	if (tally->flags & TALLY_LAST)
		fprintf(out, " last=%lld", tally->last);
	if (tally->flags & TALLY_OVERFLOW)
		fputs(" sum_overflow=1", out);
}

static void print_row(FILE *out, const struct row *row)
{
	const struct cell_key *key = &row->key;
	const struct event_key *event = &key->event->key;

	print_field(out, "probe=", event->name);
	print_field(out, " target=", *event->target ? event->target : event->name);
	print_values(out, row);
	if (*event->object)
		print_field(out, " object=", event->object);
	if (*event->unit)
		print_field(out, " unit=", event->unit);
	if (key->task)
		print_field(out, " task=", key->task->comm);
	if (key->pid != NO_PID)
		fprintf(out, " pid=%d", key->pid);
	if (key->has_value)
		fprintf(out, " value=%lld", key->value);
	if (key->cpu != NO_CPU)
		fprintf(out, " cpu=%d", key->cpu);

	fputs(" caller=", out);
	escape_print(out, key->caller->text, "=");
	for (u32 i = 0; key->stack && i < key->stack->depth; i++) {
		fputs(i ? ";" : key->stack->first_level ? " stack=" WC_UNKNOWN ";" : " stack=", out);
		escape_print(out, key->stack->frames[i]->text, ";");
	}
	fputc('\n', out);
}

/* Rows go in the order of their last values, which is how a reader finds the last of all. */
static int compare_last(const void *left, const void *right)
{
	const struct tally *a = ((const struct row *)left)->tally, *b = ((const struct row *)right)->tally;

	return COMPARE(a->last_time, b->last_time) ?: COMPARE(a->last_order, b->last_order);
}

int snapshot_write(FILE *out, const struct report *report, const struct layout *layout)
{
	const struct losses *losses = &report->losses[SIDE_AFTER];
	const struct build_id *id;
	const struct probe *probe;
	const struct row *row;
	struct view view;
	int err = view_build(&view, report, layout->by | KEY_EVENT | KEY_SITE | KEY_STACK | KEY_PID,
			     layout->order);

	fprintf(out, WC_FORMAT_MAGIC "%d\n", WC_FORMAT_VERSION);
	map_for_each(id, &report->build_ids) {
		print_field(out, "# build-id module=", id->module);
		print_field(out, " id=", id->id);
		fputc('\n', out);
	}
	if (losses->lost || losses->gaps || losses->unread)
		fprintf(out, "# losses lost=%lld gaps=%lld unread=%lld\n", losses->lost, losses->gaps,
			losses->unread);

	map_sort(&view.rows, compare_last);
	map_for_each(row, &view.rows)
		print_row(out, row);

	map_for_each(probe, &report->profile.probes) {
		if ((!probe->age_ns[SIDE_AFTER] && !probe->lost[SIDE_AFTER] && !probe->inexact) ||
		    !filter_wants_event(&report->filter, probe->name))
			continue;
		print_field(out, "probe=", probe->name);
		fprintf(out, " exact=%d age_ns=%lld lost=%lld\n", !probe->inexact,
			probe->age_ns[SIDE_AFTER], probe->lost[SIDE_AFTER]);
	}
	view_free(&view);
	return err;
}
