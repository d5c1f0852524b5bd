// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/snapshot.h"
#include "input/waits.h"

int waits_read_blocker(struct reader *reader, struct fields *fields, const struct blocker **blocker)
{
	struct span comm = fields_find(fields, "holder_task"), unnamed = fields_find(fields, "holder");
	struct report *report = reader->report;
	struct blocker key = { .pid = NO_PID };

	if (comm.at) {
		key.task = names_task(&report->names, comm);
		key.pid = fields_int_or(fields, "holder_pid", NO_PID);
	} else {
		key.unnamed = names_text(&report->names, unnamed.len ? unnamed : span_of(WC_UNKNOWN));
	}
	if (fields->invalid)
		return -EBADMSG;
	if (!key.task && !key.unnamed)
		return -ENOMEM;
	*blocker = holds_blocker(&report->holds, &key);
	return *blocker ? 0 : -ENOMEM;
}

/* A holder's place is kept as a cause's is, since --skip and --level apply to neither. */
static int read_place(struct reader *reader, struct fields *fields, struct wait *wait)
{
	struct span at = fields_find(fields, "holder_at"), stack = fields_find(fields, "holder_stack");
	struct site *frames[SLOT_FRAMES];
	struct origin origin = { .frames = frames };
	struct cause place = {};
	int err;

	if (!at.len)
		return 0;
	err = reader_site(reader, at, &origin.caller);
	if (!err && stack.len && (reader->report->keep & KEY_STACK))
		err = reader_stack(reader, stack, &origin, SLOT_FRAMES);
	err = err ?: report_place_cause(reader->report, &origin, &place);
	wait->at = place.site;
	wait->stack = place.stack;
	return err;
}

int waits_read(struct reader *reader, struct fields *fields, bool is_event, const struct wait **wait)
{
	struct wait key = {
		.deadlock = !!fields_number_or(fields, "deadlock", 0),
		.stale = is_event || fields_number_or(fields, "holder_stale", 0),
	};
	int err = snapshot_keep_text(reader, fields, "lock", &key.lock);

	if (err || !key.lock)
		return err;
	err = waits_read_blocker(reader, fields, &key.blocker) ?:
	      snapshot_keep_text(reader, fields, "holder_state", &key.state) ?: read_place(reader, fields, &key);
	if (err)
		return err;
	*wait = holds_wait(&reader->report->holds, &key);
	return *wait ? 0 : -ENOMEM;
}
