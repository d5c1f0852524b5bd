// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>

#include "input/snapshot.h"
#include "model/replay.h"
#include "util/row.h"

/* Reads a count or a duration. A negative one makes the row invalid. */
static s64 amount_or(struct fields *fields, const char *key, s64 otherwise)
{
	s64 number = fields_number_or(fields, key, otherwise);

	fields->invalid |= number < 0;
	return number;
}

static s64 amount(struct fields *fields, const char *key)
{
	return amount_or(fields, key, -1);
}

static int small_number(struct fields *fields, const char *key, int otherwise)
{
	s64 number = fields_number_or(fields, key, otherwise);

	return number < 0 || number > INT_MAX ? otherwise : (int)number;
}

/*
 * Fills @origin from the row's caller, stack, task, pid and cpu. Call it after reading the
 * other fields, as it also fails if any of those was invalid.
 */
static int read_origin(struct reader *reader, struct fields *fields, struct origin *origin)
{
	struct span caller = fields_text(fields, "caller"), stack = fields_find(fields, "stack");
	struct span comm = fields_find(fields, "task");

	origin->pid = small_number(fields, "pid", origin->pid);
	origin->cpu = small_number(fields, "cpu", origin->cpu);
	if (fields->invalid || !caller.len)
		return -EBADMSG;

	if (comm.at) {
		origin->task = names_task(&reader->report->names, comm);
		if (!origin->task)
			return -ENOMEM;
	}
	/*
	 * Borrow the frames of join.c, which is never in the middle of a stack while a row is
	 * read.
	 */
	origin->frames = reader->join.frames;
	return reader_site(reader, caller, &origin->caller) ?:
	       (stack.len && reader->needs_frames ?
		reader_stack(reader, stack, origin, MAX_FRAMES) : 0);
}

static int read_holder(struct reader *reader, struct fields *fields, struct origin origin,
		       struct holder *holder)
{
	int err = read_origin(reader, fields, &origin);

	holder->task = origin.task;
	holder->pid = origin.pid;
	return err ?: report_find_caller(reader->report, &origin, &holder->caller, &holder->stack);
}

static const struct origin no_origin = { .pid = NO_PID, .cpu = NO_CPU };

static void read_tally(struct fields *fields, struct tally *tally)
{
	tally->count = amount(fields, "count");
	if (fields_find(fields, "value").at) {
		s64 value = fields_number(fields, "value");

		if (span_is(fields_find(fields, "unit"), UNIT_KHZ))
			tally_set_freq(tally, value);
		else
			tally_set_value(tally, value);
		return;
	}

	tally->sum = fields_number_or(fields, "sum", 0);
	if (tally->sum)
		tally->flags |= TALLY_SUM;
	if (fields_find(fields, "min").at) {
		tally->least = fields_number(fields, "min");
		tally->greatest = fields_number(fields, "max");
		tally->flags |= TALLY_SUM | TALLY_RANGE;
	}
	if (fields_find(fields, "last").at) {
		tally->last = fields_number(fields, "last");
		tally->flags |= TALLY_LAST;
	}
	if (fields_find(fields, "sum_overflow").at)
		tally->flags |= TALLY_OVERFLOW;
}

static int read_callers_row(struct reader *reader, struct fields *fields)
{
	struct record record = { .origin = no_origin };
	struct span name = fields_text(fields, "probe"), unit = fields_find(fields, "unit");
	int err;

	read_tally(fields, &record.tally);
	record.tally.last_order = ++reader->report->order;
	if (span_is(unit, UNIT_KHZ))
		record.tally.flags &= ~TALLY_SUM;
	/* Rows come in no order, so a row of by=value does not tell which value came last. */
	if (!fields_find(fields, "last").at)
		record.tally.flags &= ~TALLY_LAST;

	err = read_origin(reader, fields, &record.origin);
	if (err)
		return err;
	record.event = report_event(reader->report, name, fields_find(fields, "target"),
				    fields_find(fields, "object"), unit);
	return record.event ? reader_add(reader, &record) : -ENOMEM;
}

static int read_holders_row(struct reader *reader, struct fields *fields)
{
	struct span watch = fields_text(fields, "watch"), name = fields_text(fields, "object");
	struct span cpus = fields_find(fields, "cpus");
	struct hold hold = {
		.id = fields_number_or(fields, "id", 0),
		.value = fields_number(fields, "value"),
		.winner = fields_number(fields, "winner"),
		.since = sub_clamped(0, amount(fields, "age_ns")),
		.winning_since = sub_clamped(0, amount_or(fields, "winning_ns", 0)),
		.gets = amount_or(fields, "gets", 0),
		.puts = amount_or(fields, "puts", 0),
		.unexplained = fields_number_or(fields, "unexplained", 0),
	};
	s64 effective = fields_number(fields, "effective");
	bool paired = fields_number_or(fields, "paired", 1);
	int err = read_holder(reader, fields, no_origin, &hold.holder);
	struct object *object;

	if (err)
		return err;
	object = reader_object(reader, watch, name, false);
	if (!object || !holds_new_hold(object, &hold))
		return -ENOMEM;

	object->effective = effective;
	object->unpaired |= !paired;
	if (cpus.len)
		object->cpus = names_text(&reader->report->names, cpus);
	return cpus.len && !object->cpus ? -ENOMEM : 0;
}

static int read_totals_row(struct reader *reader, struct fields *fields)
{
	struct holds *holds = &reader->report->holds;
	struct total total = {
		.holds = amount(fields, "holds"),
		.held_ns = amount(fields, "held_ns"),
		.winning_ns = amount(fields, "winning_ns"),
		.longest_ns = amount(fields, "longest_ns"),
		.unchanged = amount(fields, "unchanged"),
		.stray = amount(fields, "stray"),
	};
	struct holder holder;
	int err = read_holder(reader, fields, no_origin, &holder);

	if (err)
		return err;
	total.key.watch = holds_watch(holds, fields_text(fields, "watch"));
	total.key.caller = holder.caller;
	total.key.stack = holder.stack;
	reader->fruitful = true;
	return total.key.watch ? totals_add(&holds->totals, &total) : -ENOMEM;
}

static int read_stats_row(struct reader *reader, struct fields *fields)
{
	struct report *report = reader->report;
	struct span name = fields_find(fields, "probe");
	s64 age_ns = amount(fields, "age_ns"), lost = amount(fields, "lost");
	s64 gaps = amount_or(fields, "gaps", 0);
	bool exact = fields_number_or(fields, "exact", 1);
	struct accuracy *accuracy;
	struct watch *watch;
	struct probe *probe;

	if (fields->invalid)
		return -EBADMSG;

	if (!name.at) {
		watch = holds_watch(&report->holds, fields_text(fields, "watch"));
		if (!watch)
			return -ENOMEM;
		accuracy = &watch->accuracy;
		watch->lost = add_clamped(watch->lost, lost);
	} else {
		probe = profile_probe(&report->profile, names_declone(&report->names, name));
		if (!probe)
			return -ENOMEM;
		probe->age_ns[report->side] = add_clamped(probe->age_ns[report->side], age_ns);
		probe->lost[report->side] = add_clamped(probe->lost[report->side], lost);
		accuracy = &probe->accuracy;
	}
	accuracy->inexact |= !exact || gaps;
	accuracy->gaps = add_clamped(accuracy->gaps, gaps);
	reader->fruitful = true;
	return 0;
}

bool snapshot_is_row(const char *line)
{
	return starts_with(line, "probe=") || starts_with(line, "watch=") ||
	       starts_with(line, "table=") || starts_with(line, "unwinder=");
}

int snapshot_read_row(struct reader *reader, char *line, char *end)
{
	bool probe = starts_with(line, "probe=");
	struct fields fields;

	if (!probe && !starts_with(line, "watch="))
		return 0;
	if (!fields_parse(&fields, line, end))
		return -EBADMSG;

	if (!fields_find(&fields, "caller").at)
		return read_stats_row(reader, &fields);
	if (probe)
		return read_callers_row(reader, &fields);
	if (fields_find(&fields, "object").at)
		return read_holders_row(reader, &fields);
	return read_totals_row(reader, &fields);
}

static int read_build_id(struct reader *reader, struct fields *fields)
{
	struct span module = fields_text(fields, "module"), id = fields_text(fields, "id");

	return fields->invalid ? -EBADMSG : report_add_build_id(reader->report, module, id);
}

static int read_losses(struct reader *reader, struct fields *fields)
{
	s64 lost = amount(fields, "lost"), gaps = amount(fields, "gaps");
	s64 unread = amount(fields, "unread"), overrun = amount_or(fields, "overrun", 0);

	if (fields->invalid)
		return -EBADMSG;
	reader->knows_overrun |= overrun > 0;
	lost = add_clamped(lost, overrun);
	losses_add(reader->losses, &(struct losses){ .lost = lost, .gaps = gaps, .unread = unread });
	return 0;
}

int snapshot_read_comment(struct reader *reader, char *line, char *end)
{
	const char *p = line;
	struct fields fields;
	u64 version;

	if (take(&p, "# build-id "))
		return fields_parse(&fields, (char *)p, end) ? read_build_id(reader, &fields) : -EBADMSG;
	if (take(&p, "# losses "))
		return fields_parse(&fields, (char *)p, end) ? read_losses(reader, &fields) : -EBADMSG;
	if (!take(&p, WC_FORMAT_MAGIC) || !take_decimal(&p, &version) || *p)
		return 0;

	reader->fruitful = true;
	if (version != WC_FORMAT_VERSION)
		return fail(reader->error, -EPROTO,
			    "this is format %llu, and " WC_NAME " " WC_VERSION " reads format %d",
			    version, WC_FORMAT_VERSION);
	return 0;
}

static enum action read_action(struct fields *fields)
{
	static const char *const names[] = {
		[ACTION_ACQUIRE] = "acquire", [ACTION_UPDATE] = "update", [ACTION_SAME] = "same",
		[ACTION_RELEASE] = "release", [ACTION_STRAY] = "stray",
		[ACTION_GET] = "get", [ACTION_PUT] = "put",
	};
	struct span name = fields_text(fields, "action");

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (span_is(name, names[i]))
			return (enum action)i;
	fields->invalid = true;
	return ACTION_SAME;
}

int snapshot_read_hold_event(struct reader *reader, const struct origin *origin,
			     char *text, char *end)
{
	struct report *report = reader->report;
	struct hold_event event = { .time = origin->time };
	struct span watch, object;
	struct fields fields;
	int err;

	if (!fields_parse(&fields, text, end))
		return -EBADMSG;
	watch = fields_text(&fields, "watch");
	object = fields_text(&fields, "object");
	event.action = read_action(&fields);
	event.id = fields_number(&fields, "id");
	event.old = fields_number(&fields, "old");
	event.new = fields_number(&fields, "new");
	event.effective = fields_number(&fields, "effective");
	err = read_holder(reader, &fields, *origin, &event.holder);
	if (err)
		return err;

	reader->fruitful = true;
	if (filter_is_past(&report->filter, origin))
		return holds_watch(&report->holds, watch) ? 0 : -ENOMEM;

	event.object = reader_object(reader, watch, object, true);
	event.unknown = names_unknown(&report->names);
	err = event.object && event.unknown ? replay_event(&report->holds, &event) : -ENOMEM;
	if (err == -E2BIG)
		fail(reader->error, err, "one limit has more than %d live requests", MAX_REQUESTS);
	return err;
}
