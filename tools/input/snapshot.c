// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/notes.h"
#include "input/snapshot.h"
#include "input/values.h"
#include "input/waits.h"
#include "model/batches.h"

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

/*
 * Fills @origin from the row's caller, stack, task or interrupt, pid and cpu, and sets @cause.
 * Call it after reading the other fields, as it also fails if any of those was invalid.
 */
static int read_origin(struct reader *reader, struct fields *fields, struct origin *origin,
		       struct cause **cause)
{
	struct span caller = fields_text(fields, "caller"), stack = fields_find(fields, "stack");
	struct span comm = fields_find(fields, "task");
	struct notes notes;
	int err;

	origin->pid = fields_int_or(fields, "pid", origin->pid);
	origin->cpu = fields_int_or(fields, "cpu", origin->cpu);
	if (fields->invalid || !caller.len)
		return -EBADMSG;

	err = notes_from_fields(reader, fields, &notes);
	if (err)
		return err;
	*cause = notes.cause;
	if (notes.interrupt) {
		origin->task = notes.interrupt;
		origin->pid = NO_PID;
	} else if (comm.at) {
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

int snapshot_read_holder(struct reader *reader, struct fields *fields, struct origin origin,
			 struct holder *holder)
{
	int err = read_origin(reader, fields, &origin, &holder->cause);

	holder->task = origin.task;
	holder->pid = origin.pid;
	reader->result->stackless += !err && !origin.depth;
	return err ?: report_find_caller(reader->report, &origin, &holder->caller, &holder->stack);
}

static const struct origin no_origin = { .pid = NO_PID, .cpu = NO_CPU };

static int read_callers_row(struct reader *reader, struct fields *fields)
{
	struct record record = { .origin = no_origin, .tally.count = amount(fields, "count") };
	struct span name = fields_text(fields, "probe");
	struct details details;
	int err = read_origin(reader, fields, &record.origin, &record.cause);

	if (err)
		return err;
	record.tally.last_order = ++reader->report->order;
	record.event = report_event(reader->report, name, fields_find(fields, "target"),
				    fields_find(fields, "object"), fields_find(fields, "unit"));
	if (!record.event)
		return -ENOMEM;
	return values_read_row(reader, fields, &record, &details) ?: reader_add(reader, &record);
}

int snapshot_keep_text(struct reader *reader, struct fields *fields, const char *key, const char **text)
{
	struct span value = fields_find(fields, key);

	if (!value.len)
		return 0;
	*text = names_text(&reader->report->names, value);
	return *text ? 0 : -ENOMEM;
}

/* A snapshot has one row for each batch. */
static int read_batch(struct fields *fields, s64 time, struct hold *hold)
{
	s64 count = fields_number_or(fields, "holds", 1);

	if (count > 1) {
		hold->more = count - 1;
		hold->spread_ns = elapsed(hold->since, sub_clamped(time, amount(fields, "youngest_ns")));
	}
	return fields->invalid || count < 1 ? -EBADMSG : 0;
}

int snapshot_read_hold(struct reader *reader, struct fields *fields, bool recorded, s64 time,
		       struct hold *hold)
{
	struct span watch = fields_text(fields, "watch"), name = fields_text(fields, "object");
	struct span process = fields_find(fields, "process");
	struct holder *holder = &hold->holder;
	int err;

	*hold = (struct hold){
		.holder.tgid = fields_int_or(fields, "tgid", NO_PID),
		.id = fields_number_or(fields, "id", 0),
		.value = fields_number(fields, "value"),
		.winner = fields_number(fields, "winner"),
		.since = sub_clamped(time, amount(fields, "age_ns")),
		.winning_since = sub_clamped(time, amount_or(fields, "winning_ns", 0)),
		.gets = amount_or(fields, "gets", 0),
		.puts = amount_or(fields, "puts", 0),
		.unexplained = fields_number_or(fields, "unexplained", 0),
		.exited = fields_number_or(fields, "exited", 0),
		.older = fields_number_or(fields, "older", 0),
		.idle = fields_number_or(fields, "idle", 0),
		.unloaded = fields_number_or(fields, "unloaded", 0),
	};
	err = snapshot_read_holder(reader, fields, no_origin, holder);
	if (err)
		return err;

	hold->object = reader_object(reader, watch, name, fields_find(fields, "instance"), recorded);
	if (process.at)
		holder->process = names_task(&reader->report->names, process);
	if (!hold->object || (process.at && !holder->process))
		return -ENOMEM;
	reader->report->holds.has_unloaded |= hold->unloaded;
	if (watch_is_memory(hold->object->key.watch))
		return read_batch(fields, time, hold);
	if (watch_is_locks(hold->object->key.watch))
		return waits_read(reader, fields, false, &hold->wait);
	return snapshot_keep_text(reader, fields, "cpus", &hold->object->cpus) ?:
	       snapshot_keep_text(reader, fields, "owner", &holder->owner) ?:
	       snapshot_keep_text(reader, fields, "netted", &hold->netted) ?:
	       snapshot_keep_text(reader, fields, "idle_limit", &hold->idle_limit) ?:
	       snapshot_keep_text(reader, fields, "setting", &hold->setting);
}

int snapshot_keep_setting(struct reader *reader, const struct hold *hold)
{
	struct hold *kept = array_add(&reader->settings, sizeof(*kept));

	if (!kept)
		return -ENOMEM;
	*kept = *hold;
	return 0;
}

static int read_holders_row(struct reader *reader, struct fields *fields)
{
	s64 effective = fields_number(fields, "effective");
	bool paired = fields_number_or(fields, "paired", 1);
	struct hold hold;
	int err = snapshot_read_hold(reader, fields, false, 0, &hold);

	reader->report->holds.has_list = true;
	if (err || hold.setting)
		return err ?: snapshot_keep_setting(reader, &hold);
	hold.object->effective = effective;
	hold.object->unpaired |= !paired;
	return batches_add_hold(&reader->report->holds, &hold);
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
	int err = snapshot_read_holder(reader, fields, no_origin, &holder);

	if (err)
		return err;
	total.key.watch = holds_watch(holds, fields_text(fields, "watch"));
	total.key.side = reader->report->side;
	total.key.caller = holder.caller;
	total.key.stack = holder.stack;
	total.key.cause = holder.cause;
	reader->fruitful = true;
	if (!total.key.watch)
		return -ENOMEM;
	return (watch_is_locks(total.key.watch) ? waits_read_blocker(reader, fields, &total.key.blocker) : 0) ?:
	       totals_add(&holds->totals, &total);
}

static struct coverage read_coverage(struct fields *fields)
{
	return (struct coverage){
		.says_listed = fields_find(fields, "listed").at,
		.unlisted = !fields_number_or(fields, "listed", 0),
		.narrowed = amount_or(fields, "filtered", 0),
		.hidden = amount_or(fields, "hidden", 0),
	};
}

static void add_coverage(struct coverage *to, const struct coverage *from, s64 age_ns)
{
	to->has_stats |= age_ns > 0;
	to->says_listed |= from->says_listed;
	to->unlisted |= from->unlisted;
	to->narrowed |= from->narrowed;
	to->age_ns = MAX(to->age_ns, age_ns);
	to->hidden = add_clamped(to->hidden, from->hidden);
}

/*
 * A row with no lost_cut is from a module that read no strings and followed no returns, and its
 * losses need no more than their count.
 */
static void add_shortfalls(struct probe *probe, enum side side, struct fields *fields)
{
	s64 calls = fields_number_or(fields, "calls", 0);

	if (!calls && !fields_find(fields, shortfall_keys[SHORT_CUT]).at)
		return;
	probe->calls[side] = MAX(probe->calls[side], calls);
	for (int i = 0; i < NR_SHORTFALLS; i++)
		if (calls > 0 || i != SHORT_MISSED)
			probe->shortfalls[side][i] = add_clamped(probe->shortfalls[side][i],
								 MAX(fields_number_or(fields, shortfall_keys[i], 0), 0));
}

static int read_account(struct reader *reader, struct fields *fields, struct watch *watch,
			enum stats_time when)
{
	struct account *account = &watch->accounts[reader->report->side];
	struct change whole = { true, amount(fields, "held"), fields_number(fields, "grown") };

	account->began = fields_number_or(fields, "began", 0);
	if (fields->invalid)
		return -EBADMSG;
	watch->has_kinds = true;
	if (when == STATS_OPENING) {
		account->opening = whole;
	} else {
		change_add(&account->whole, whole);
		change_add(&account->recorded, change_between(account->opening, whole));
	}
	return snapshot_keep_text(reader, fields, "missing", &account->missing);
}

int snapshot_read_stats(struct reader *reader, struct fields *fields, enum stats_time when)
{
	struct report *report = reader->report;
	struct span name = fields_find(fields, "probe");
	s64 age_ns = amount(fields, "age_ns"), lost = amount(fields, "lost");
	s64 gaps = amount_or(fields, "gaps", 0);
	bool exact = fields_number_or(fields, "exact", 1);
	struct coverage coverage = read_coverage(fields);
	struct accuracy *accuracy;
	struct watch *watch = NULL;
	struct probe *probe;

	if (fields->invalid)
		return -EBADMSG;

	if (!name.at) {
		watch = holds_watch(&report->holds, fields_text(fields, "watch"));
		if (!watch)
			return -ENOMEM;
		accuracy = &watch->accuracy;
		watch->lost[report->side] = add_clamped(watch->lost[report->side], lost);
		if (fields_number_or(fields, "lost_full", 0) > 0)
			watch->full_size = MAX(watch->full_size, fields_number_or(fields, "size", 0));
		add_coverage(&watch->coverage, &coverage, age_ns);
	} else {
		probe = profile_probe(&report->profile, names_declone(&report->names, name));
		if (!probe)
			return -ENOMEM;
		probe->age_ns[report->side] = add_clamped(probe->age_ns[report->side], age_ns);
		probe->lost[report->side] = add_clamped(probe->lost[report->side], lost);
		add_shortfalls(probe, report->side, fields);
		accuracy = &probe->accuracy;
	}
	accuracy->inexact |= !exact || gaps;
	accuracy->gaps = add_clamped(accuracy->gaps, gaps);
	reader->fruitful = true;
	return watch && watch_is_memory(watch) && fields_find(fields, "grown").at ?
	       read_account(reader, fields, watch, when) : 0;
}

bool snapshot_is_row(const char *line)
{
	return starts_with(line, "probe=") || starts_with(line, "watch=") ||
	       starts_with(line, "table=") || starts_with(line, "unwinder=");
}

static int read_pending(struct reader *reader, struct fields *fields)
{
	struct losses losses = { .handoffs = amount_or(fields, "lost", 0) };

	if (fields->invalid)
		return -EBADMSG;
	losses_add(reader->losses, &losses);
	return 0;
}

int snapshot_read_row(struct reader *reader, char *line, char *end)
{
	bool probe = starts_with(line, "probe=");
	struct fields fields;

	if (starts_with(line, PENDING_ROW))
		return fields_parse(&fields, line, end) ? read_pending(reader, &fields) : -EBADMSG;
	if (!probe && !starts_with(line, "watch="))
		return 0;
	if (!fields_parse(&fields, line, end))
		return -EBADMSG;

	if (!fields_find(&fields, "caller").at)
		return snapshot_read_stats(reader, &fields, STATS_FINAL);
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
	if (take(&p, VALUES_COMMENT)) {
		reader->has_legend = true;
		return legend_read(&reader->legend, (char *)p, end);
	}
	if (take(&p, "# losses "))
		return fields_parse(&fields, (char *)p, end) ? read_losses(reader, &fields) : -EBADMSG;
	if (!take(&p, WC_FORMAT_MAGIC) || !take_decimal(&p, &version) || *p)
		return 0;

	reader->fruitful = true;
	reader->report->holds.has_list = true;
	if (version != WC_FORMAT_VERSION)
		return fail(reader->error, -EPROTO,
			    "this is format %llu, and " WC_NAME " " WC_VERSION " reads format %d",
			    version, WC_FORMAT_VERSION);
	return 0;
}
