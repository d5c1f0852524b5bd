// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <stdio.h>

#include "input/callers.h"
#include "input/columns.h"
#include "input/hist.h"
#include "input/symbol.h"
#include "input/value_fields.h"
#include "util/scan.h"

#define COUNT_WIDTH 10

void hist_read_comment(struct hist *hist, const char *p)
{
	const char *sums;

	if (!take(&p, "# trigger info: "))
		return;
	hist->number++;
	sums = strstr(p, ":vals=");
	hist->has_hex_sums = sums && span_has((struct span){ sums, 1 + strcspn(sums + 1, ":") }, ".hex");
}

/* How the lines around the entries begin. */
static const char *const summaries[] = {
	"Totals:", "Hits:", "Entries:", "Dropped:", "max:", "changed:", "Snapshot taken",
	"triggering value", NULL
};

static bool ends_stack(const char *p)
{
	return *p == '}' || *p == ',';
}

bool hist_has_line(const struct hist *hist, const char *p, const char *end)
{
	if (starts_with(p, "{ "))
		return hist->number || strstr(p, "stacktrace") || strstr(p, "} hitcount");
	if (hist->slot)
		return ends_stack(p) || span_end(symbol_at(p, end)) == end;
	return hist->number && starts_with_any(p, summaries);
}

bool hist_drop_entry(struct hist *hist)
{
	if (!hist->slot)
		return false;
	hist->slot->record.event = NULL;
	hist->slot = NULL;
	return true;
}

/* The file does not name its event. Several histograms may count the same hits, so they are kept apart. */
static const struct kind *kind_of_entries(const struct hist *hist, struct reader *reader)
{
	char name[32] = "hist";

	if (hist->number > 1)
		snprintf(name, sizeof(name), "hist%d", hist->number);
	return kind_of(reader, span_of(name));
}

/* "common_pid: 202", or with .execname "common_pid: sh  [  202]" */
static int read_task(struct reader *reader, struct origin *origin, const char *keys, const char *end)
{
	const char *comm = scan_find(keys, end, "common_pid: "), *bracket, *p;

	if (!comm)
		return 0;
	comm += strlen("common_pid: ");
	for (bracket = comm; (bracket = strchr(bracket, '[')) && bracket - comm <= 16; bracket++) {
		struct span name = span_trim_end(span_between(comm, bracket));

		p = skip_spaces(bracket + 1);
		if (!columns_take_int(&p, &origin->pid, INT_MAX) || *p != ']')
			continue;
		origin->task = names_task(&reader->report->names, name);
		return origin->task ? 0 : -ENOMEM;
	}
	p = skip_spaces(comm);
	columns_take_int(&p, &origin->pid, INT_MAX);
	return 0;
}

static int read_keys(struct hist *hist, struct reader *reader, const char *p, const char *end)
{
	struct origin *origin = &hist->slot->record.origin;
	const struct kind *kind = kind_of_entries(hist, reader);
	const char *cpu = scan_find(p, end, "common_cpu: ");

	if (!kind)
		return -ENOMEM;
	hist->slot->record.event = kind->event;
	if (cpu) {
		cpu = skip_spaces(cpu + strlen("common_cpu: "));
		columns_take_int(&cpu, &origin->cpu, MAX_CPUS);
	}
	return read_task(reader, origin, p, end) ?:
	       origin->caller ? 0 : callers_read(reader, hist->slot, kind, p, end);
}

static int end_entry(struct hist *hist, struct reader *reader, const char *p, const char *end)
{
	const char *column = scan_find(p, end, "} hitcount: ");
	struct slot *slot = hist->slot;
	u64 count;
	int err;

	if (!column) {
		if (!reader->cut_at)
			reader->result->barren = "its histogram has no hitcount; record it without nohitcount";
		return -EBADMSG;
	}
	column += strlen("} hitcount: ");
	p = skip_spaces(column);
	if (!take_decimal(&p, &count) || !count || count > INT64_MAX)
		return -EBADMSG;
	if (p == reader->cut_at && p - column < COUNT_WIDTH)
		return -ENODATA;

	slot->record.tally.count = (s64)count;
	err = hist->has_hex_sums ? 0 : value_fields_read(reader, slot, span_between(p, end), true);
	if (err)
		return err;
	hist->slot = NULL;
	reader->result->barren = "its histogram has no callers; add stacktrace or call_site.sym to its keys";
	return join_flush_cpu(reader, NO_CPU);
}

static int read_frame(struct reader *reader, const char *p, const char *end)
{
	struct site *site;

	if (p == end || !join_wants_frames(reader))
		return 0;
	return reader_site(reader, span_between(p, end), &site) ?: join_add_frame(reader, site);
}

static int begin_entry(struct hist *hist, struct reader *reader, const char *p, const char *end)
{
	const struct context context = { .origin = { .pid = NO_PID, .cpu = NO_CPU } };
	const char *frame = scan_find(p, end, "} hitcount") ? NULL : strstr(p, "stacktrace");
	int err = join_begin_event(reader, &context, &hist->slot);

	hist->number = MAX(hist->number, 1);
	if (!err && frame)
		err = join_begin_stack(reader, &context);
	err = err ?: read_keys(hist, reader, p, end);
	if (err || !frame)
		return err ?: end_entry(hist, reader, p, end);

	hist->slot->stack_start = START_UNSURE;
	/* A stack that is an event's field has its first frame on this line. */
	frame += strlen("stacktrace");
	take(&frame, ":");
	return read_frame(reader, skip_spaces(frame), end);
}

static int read_summary(struct reader *reader, const char *p)
{
	u64 dropped;

	if (!take(&p, "Dropped: "))
		return 0;
	if (!take_decimal(&p, &dropped) || dropped > INT64_MAX)
		return -EBADMSG;
	return dropped ? reader_lost(reader, MAX_CPUS, (s64)dropped) : 0;
}

int hist_read_line(struct hist *hist, struct reader *reader, const char *p, const char *end)
{
	int err;

	if (*p == '{')
		err = begin_entry(hist, reader, p, end);
	else if (!hist->slot)
		err = read_summary(reader, p);
	else if (ends_stack(p))
		err = read_keys(hist, reader, p, end) ?: end_entry(hist, reader, p, end);
	else
		err = read_frame(reader, p, end);
	if (err)
		hist_drop_entry(hist);
	return err;
}
