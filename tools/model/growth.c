// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/growth.h"
#include "model/holders.h"

static struct event *event_of(struct report *report, const struct holder_row *row, unsigned int by)
{
	const struct watch *watch = row->key.watch;
	struct object_label object = {};
	struct names *names = &report->names;
	struct event_key key;

	if (row->key.object && holders_are_by_object(watch, by))
		object = object_label(row->key.object);
	key = (struct event_key){
		.name = names_text(names, span_of(watch->name)),
		.target = names_text(names, span_of(by & CALLER_KEYS ? row->key.holder.owner ?: "" : "")),
		.object = names_text(names, span_of(object.text)),
		.unit = names_text(names, span_of(watch->unit)),
		.unloaded = row->key.unloaded,
	};
	return key.name && key.target && key.object && key.unit ? profile_event(&report->profile, &key) : NULL;
}

static int count_row(struct report *report, const struct holder_row *row, unsigned int by,
		     unsigned int kept)
{
	const struct holder *holder = &row->key.holder;
	enum wc_combine combine = row->key.watch->combine;
	bool by_process = (by & KEY_PROCESS) && !(by & (KEY_TASK | KEY_PID));
	struct tally tally = { .count = row->holds };
	struct cell_key key = {
		.event = event_of(report, row, by),
		.caller = holder->caller,
		.task = by_process ? holder->process : holder->task,
		.pid = by_process ? holder->tgid : holder->pid,
		.cpu = NO_CPU,
		.has_value = combine == WC_COMBINE_LIMIT,
		.value = combine == WC_COMBINE_LIMIT ? row->value : 0,
		.side = row->key.source->side,
	};

	/* The row's stacks and cause may be copies that go with it, so store them in the report. */
	if (holder->cause) {
		key.cause = holder->cause;
		if (view_cause(&report->causes, &report->names.stacks, &key.cause, kept))
			return -ENOMEM;
	}
	if (holder->stack) {
		key.stack = view_stack(&report->names.stacks, holder->stack, kept);
		if (!key.stack)
			return -ENOMEM;
	}
	if (combine != WC_COMBINE_LIMIT) {
		tally.sum = row->value;
		tally.flags = TALLY_SUM;
	}
	return key.event ? profile_add(&report->profile, &key, &tally) : -ENOMEM;
}

int growth_count(struct report *report, unsigned int *by, bool has_account)
{
	unsigned int implied = KEY_EVENT | (*by & KEY_PROCESS ? KEY_PID : 0);
	unsigned int kept = *by | implied | KEY_CALLER | (report->keep & KEY_STACK);
	const struct holder_row *row;
	struct holders holders;
	int err = holders_build(&holders, report, kept, false);

	for (row = map_first(&holders.rows); row && !err; row = map_next(row))
		if (!has_account || !row->key.is_rest || !report_change(report, row->key.watch).is_known)
			err = count_row(report, row, *by, kept);
	holders_free(&holders);

	report->counts_holds = true;
	*by |= implied | KEY_VALUE;
	return err;
}
