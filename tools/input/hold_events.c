// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/hold_events.h"
#include "input/notes.h"
#include "input/snapshot.h"
#include "input/waits.h"

bool hold_events_action(struct span name, enum action *action)
{
	static const char *const names[] = {
		[ACTION_ACQUIRE] = "acquire", [ACTION_UPDATE] = "update", [ACTION_SAME] = "same",
		[ACTION_RELEASE] = "release", [ACTION_STRAY] = "stray",
		[ACTION_GET] = "get", [ACTION_PUT] = "put",
		[ACTION_MERGE] = "merge", [ACTION_EFFECT] = "effect", [ACTION_HANDOVER] = "handover",
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (span_is(name, names[i])) {
			*action = (enum action)i;
			return true;
		}
	}
	return false;
}

static int explain(struct reader *reader, int err)
{
	if (err == -E2BIG)
		fail(reader->error, err, "one limit has more than %d live requests", MAX_REQUESTS);
	return err;
}

/* Notes that the recording has this watch, even if the filter takes none of its events. */
static int note_watch(struct reader *reader, struct span name)
{
	struct watch *watch = holds_watch(&reader->report->holds, name);

	reader->fruitful = true;
	if (!watch)
		return -ENOMEM;
	watch->coverage.in_recording = true;
	return 0;
}

int hold_events_read(struct reader *reader, struct slot *slot, char *text, char *end)
{
	const struct origin *origin = &slot->record.origin;
	struct report *report = reader->report;
	struct hold_event event = { .time = origin->time };
	struct span watch, object;
	struct fields fields;
	int err;

	if (!fields_parse(&fields, text, end))
		return -EBADMSG;
	watch = fields_text(&fields, "watch");
	object = fields_text(&fields, "object");
	if (!hold_events_action(fields_text(&fields, "action"), &event.action))
		return -EBADMSG;
	event.id = fields_number(&fields, "id");
	event.old = fields_number(&fields, "old");
	event.new = fields_number(&fields, "new");
	event.effective = fields_number(&fields, "effective");
	err = snapshot_read_holder(reader, &fields, *origin, &event.holder);
	if (err || filter_is_past(&report->filter, origin))
		return err ?: note_watch(reader, watch);

	slot_doubt_nmi(slot);
	if (slot->irq != IN_TASK && !fields_find(&fields, "context").at) {
		event.holder.task = notes_flagged_interrupt(reader, slot->irq);
		event.holder.pid = NO_PID;
		if (!event.holder.task)
			return -ENOMEM;
	}
	event.object = reader_object(reader, watch, object, fields_find(&fields, "instance"), true);
	event.unknown = names_unknown(&report->names);
	if (!event.object || !event.unknown)
		return -ENOMEM;
	return (watch_is_locks(event.object->key.watch) ? waits_read(reader, &fields, true, &event.wait) : 0) ?:
	       explain(reader, replay_event(&report->holds, &event));
}

static int read_listed_hold(struct reader *reader, struct fields *fields, s64 time)
{
	struct hold_event event = { .time = time, .effective = fields_number(fields, "effective") };
	s64 read_at = add_clamped(time, fields_number_or(fields, "late_ns", 0));
	struct holds *holds = &reader->report->holds;
	struct hold row;
	int err = snapshot_read_hold(reader, fields, true, read_at, &row);

	if (err || row.setting)
		return err ?: snapshot_keep_setting(reader, &row);
	/* No event keeps this row true. The rows of stats at both ends say the same. */
	if (object_is_rest(row.object))
		return 0;
	event.object = row.object;
	return reader->is_closing ? replay_closing(holds, &event, &row) :
				    explain(reader, replay_opening(holds, &event, &row));
}

static int read_unloaded(struct reader *reader, struct fields *fields, struct span ids)
{
	struct object *object = reader_object(reader, fields_text(fields, "watch"), fields_text(fields, "object"),
					      fields_find(fields, "instance"), true);
	int err = object ? 0 : -ENOMEM;

	for (struct span text; !err && (text = span_split(&ids, ',')).at;) {
		const char *p = text.at;
		s64 id;

		err = take_integer(&p, &id) && p == span_end(text) ?
		      replay_unloaded(&reader->report->holds, object, id) : -EBADMSG;
	}
	return err;
}

/* The opening list has a row of stats for each watch, which says whether the list is whole. */
static int read_listed_watch(struct reader *reader, struct fields *fields, s64 time)
{
	struct source *source = reader_source(reader, true);

	if (!source)
		return -ENOMEM;
	source->opened = source->opened ?: time;
	reader->report->holds.has_list = true;
	return snapshot_read_stats(reader, fields, reader->is_closing ? STATS_FINAL : STATS_OPENING);
}

int hold_events_read_moment(struct reader *reader, const struct origin *origin, char *text, char *end)
{
	struct report *report = reader->report;
	struct fields fields;
	struct span watch;
	bool is_end;
	int err;

	if (!fields_parse(&fields, text, end))
		return -EBADMSG;
	/* A recording that has only these is one with no events. */
	reader->events--;
	reader->ticks_are_ns = true;
	/* Text has the task's name on each line. */
	if (span_is(fields_find(&fields, "at"), "task"))
		return 0;
	is_end = span_is(fields_find(&fields, "at"), "end");
	watch = fields_find(&fields, "watch");
	err = watch.at ? note_watch(reader, watch) : 0;
	if (err || filter_is_past(&report->filter, origin))
		return err;

	if (is_end && !reader->is_closing)
		reader->settings.count = 0;
	reader->is_closing = is_end;
	if (fields_find(&fields, "unloaded_ids").at)
		return read_unloaded(reader, &fields, fields_find(&fields, "unloaded_ids"));
	if (fields_find(&fields, "object").at)
		return read_listed_hold(reader, &fields, origin->time);
	if (watch.at)
		return read_listed_watch(reader, &fields, origin->time);
	return fields_number_or(&fields, "whole", 0) ?
	       replay_close(&report->holds, reader->sources[true], origin->time) : 0;
}
