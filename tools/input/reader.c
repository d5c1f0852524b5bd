// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "input/kallsyms.h"
#include "input/reader.h"
#include "model/live.h"

static const char no_instance[] = "";

struct reader *reader_new(struct report *report, const char *name,
			  const struct input_options *options, struct input_result *result,
			  struct error *error)
{
	struct reader *reader = calloc(1, sizeof(*reader));

	if (!reader)
		return NULL;
	reader->report = report;
	reader->name = name;
	reader->options = options;
	reader->result = result;
	reader->error = error;
	reader->losses = &report->losses[report->side];
	reader->needs_frames = report_needs_frames(report);
	report_begin_input(report);
	report->holds.keep_history = report->keep & KEEP_HISTORY;
	report->holds.keep_singles = report->keep & KEEP_SINGLES;
	report->holds.keep_pids = (report->keep & (KEY_PID | KEY_PROCESS)) || report->filter.tasks;
	return reader;
}

static const char *why_barren(const struct reader *reader)
{
	if (reader->events)
		return "its events name no caller and have no stack; record with stacks (echo 1 > options/stacktrace, or perf record -g), name the field that has the caller with --caller-field, or use the events of the whocalled module";
	if (reader->result->unread)
		return "no line is ftrace text, perf script's or a row of the module's; save /sys/kernel/tracing/trace, trace_pipe or " WC_PROC_DIR "/callers with cat, with ftrace's bin option off";
	return "it has no events; check that one is enabled, and that tracing_on is 1";
}

static bool counts_time(const struct reader *reader)
{
	return reader->clock == CLOCK_NS || (reader->clock == CLOCK_TICKS && reader->ticks_are_ns);
}

/* A recording that lost events may lack a hold, whatever it listed at its start. */
static void cover_recording(struct reader *reader, s64 span_ns)
{
	struct watch *watch;

	map_for_each(watch, &reader->report->holds.watches) {
		struct coverage *coverage = &watch->coverage;

		if (!coverage->in_recording)
			continue;
		watch->accounts[reader->report->side].opening = (struct change){};
		coverage->in_recording = false;
		coverage->is_recorded = true;
		coverage->unlisted |= reader->losses->lost || reader->losses->gaps;
		coverage->age_ns = add_clamped(coverage->age_ns, span_ns);
	}
}

static int end_calls(struct reader *reader)
{
	struct report *report = reader->report;
	const char *input = names_text(&report->names, span_of(reader->name));

	return input ? calls_end_input(&report->calls, input, counts_time(reader),
				       report->keep & KEEP_ALL_CALLS) : -ENOMEM;
}

int reader_finish(struct reader *reader)
{
	const struct filter *filter = &reader->report->filter;
	struct source *recording = reader->sources[true];
	s64 from = reader->first_time, until = reader->last_time;
	int err = join_flush_all(reader) ?: sleepers_finish(reader);
	const struct hold *setting;

	if (filter->has_from)
		from = MAX(from, filter->from[reader->clock]);
	if (filter->has_until)
		until = MIN(until, filter->until[reader->clock]);
	err = err ?: report_end_input(reader->report, counts_time(reader) ? elapsed(from, until) : 0) ?:
	      end_calls(reader);

	if (recording && !err) {
		recording->since = from;
		recording->now = until;
		err = live_finish(&reader->report->holds, recording);
	}
	cover_recording(reader, counts_time(reader) ? elapsed(reader->first_time, until) : 0);
	array_for_each(setting, &reader->settings)
		err = err ?: holds_impose(setting);

	reader->result->may_lack_callers = reader->join.was_trusted && reader->join.unwinder != UNWINDER_ORC;
	reader->result->has_times = reader->clock != CLOCK_NONE;
	if (reader->fruitful)
		reader->result->barren = NULL;
	else if (!reader->result->barren)
		reader->result->barren = why_barren(reader);
	return err;
}

void reader_free(struct reader *reader)
{
	join_free(&reader->join);
	sleepers_free(&reader->sleepers);
	map_free(&reader->kinds);
	map_free(&reader->variants);
	map_free(&reader->notes);
	legend_free(&reader->legend);
	free(reader->settings.items);
	free(reader);
}

static struct site *resolve(struct reader *reader, struct site *site)
{
	char text[1024];

	if (!site->resolved)
		site->resolved = kallsyms_format(reader->options->kallsyms, site->offset, text,
						 sizeof(text)) ?
				 names_site(&reader->report->names, span_of(text)) : site;
	return site->resolved;
}

static __noinline int add_site(struct reader *reader, struct span text, struct site **site)
{
	/*
	 * The input may be cut inside this name. Trust a new name only if "+OFFSET/0x" follows
	 * it.
	 */
	if (span_end(text) == reader->cut_at && !span_has(text, "/0x"))
		return -ENODATA;

	*site = names_site(&reader->report->names, text);
	if (*site && ((*site)->flags & SITE_ADDRESS) && reader->options->kallsyms)
		*site = resolve(reader, *site);
	return *site ? 0 : -ENOMEM;
}

int reader_site(struct reader *reader, struct span text, struct site **site)
{
	*site = reader_known_site(reader, text);
	return *site ? 0 : add_site(reader, text, site);
}

__flatten __noinline int reader_stack(struct reader *reader, struct span text, struct origin *origin,
				      u32 room)
{
	const char *p = text.at, *end = span_end(text);

	origin->first_level = 0;
	for (origin->depth = 0; p < end && origin->depth < room; origin->depth++) {
		const char *stop = memchr(p, ';', end - p) ?: end;
		struct site **frame = &origin->frames[origin->depth];
		bool too_deep = origin->depth == room - 1 && stop != end;
		int err = too_deep || stop == p ? -ENODATA :
			  reader_site(reader, span_between(p, stop), frame);

		if (err == -ENODATA)
			*frame = names_unknown(&reader->report->names);
		if (err == -ENOMEM || !*frame)
			return -ENOMEM;
		p = stop + 1;
	}
	return 0;
}

int reader_add(struct reader *reader, const struct record *record)
{
	const struct origin *origin = &record->origin;

	reader->fruitful = true;
	if (record->tally.flags)
		reader->result->valued++;
	if (origin->caller && (origin->caller->flags & SITE_ADDRESS))
		reader->result->addresses++;
	reader->result->stackless += !origin->depth;
	return report_add(reader->report, record);
}

struct source *reader_source(struct reader *reader, bool recorded)
{
	struct report *report = reader->report;
	struct source *source = reader->sources[recorded];
	const char *input;

	if (source)
		return source;
	input = names_text(&report->names, span_of(reader->name));
	source = input ? holds_new_source(&report->holds, input) : NULL;
	if (!source)
		return NULL;
	source->recorded = recorded;
	source->timeless = recorded && !counts_time(reader);
	source->side = report->side;
	reader->sources[recorded] = source;
	return source;
}

struct object *reader_object(struct reader *reader, struct span watch, struct span name,
			     struct span instance, bool recorded)
{
	struct report *report = reader->report;
	struct object_key key = {
		.watch = holds_watch(&report->holds, watch),
		.source = reader_source(reader, recorded),
		.name = names_text(&report->names, name),
		.instance = instance.len ? names_text(&report->names, instance) : no_instance,
	};

	reader->fruitful = true;
	if (!key.watch || !key.source || !key.name || !key.instance)
		return NULL;
	key.watch->coverage.in_recording |= recorded;
	return holds_object(&report->holds, &key);
}

int reader_lost(struct reader *reader, u64 cpu, s64 count)
{
	if (!reader->knows_overrun)
		losses_add(reader->losses, &(struct losses){ .lost = MAX(count, 0), .gaps = count <= 0 });

	/* A stack that comes next belongs to an event that was lost. */
	return cpu < MAX_CPUS ? join_flush_cpu(reader, (int)cpu) : 0;
}

void reader_unread(struct reader *reader, s64 line_number)
{
	reader->losses->unread++;
	if (!reader->result->unread++)
		reader->result->first_unread = line_number;
}
