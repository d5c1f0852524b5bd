// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/counters.h"
#include "model/report.h"

static const char *text_or_empty(struct names *names, struct span text)
{
	return names_text(names, text.len ? text : span_of(""));
}

struct event *report_event(struct report *report, struct span name, struct span target,
			   struct span object, struct span unit)
{
	struct names *names = &report->names;
	struct event_key key = {
		.name = text_or_empty(names, names_declone(names, name)),
		.target = text_or_empty(names, names_declone(names, target)),
		.object = text_or_empty(names, object),
		.unit = text_or_empty(names, unit),
	};

	if (key.target == key.name)
		key.target = names_text(names, span_of(""));
	if (!key.name || !key.target || !key.object || !key.unit)
		return NULL;
	return profile_event(&report->profile, &key);
}

static int keep_stack(struct report *report, const struct origin *origin, u32 at,
		      struct stack **stack)
{
	if (!(report->keep & KEY_STACK) || !origin->depth)
		return 0;

	*stack = names_stack(&report->names.stacks,
			     &(struct stack){ origin->depth, origin->first_level, at }, origin->frames);
	return *stack ? 0 : -ENOMEM;
}

/* Not inlined, so that its array of frames is on the stack only when lines are wanted. */
static __noinline int locate(struct report *report, const struct filter *filter,
			     struct origin origin, u32 at, struct site **caller, struct stack **stack)
{
	struct site *room[MAX_FRAMES], *unknown = names_unknown(&report->names);
	int err;

	if (!unknown)
		return -ENOMEM;
	origin.caller = *caller;
	err = locator_expand(report->locator, filter, &origin, &at,
			     report->keep & KEY_STACK ? room : NULL, unknown);
	*caller = origin.caller;
	return err ?: keep_stack(report, &origin, at, stack);
}

static int find_caller(struct report *report, const struct filter *filter, const struct origin *origin,
		       struct site **caller, struct stack **stack)
{
	u32 at;

	*stack = NULL;
	*caller = filter_find_caller(filter, origin, &at) ?: names_unknown(&report->names);
	if (!*caller)
		return -ENOMEM;
	return report->locator ? locate(report, filter, *origin, at, caller, stack) :
				 keep_stack(report, origin, at, stack);
}

int report_find_caller(struct report *report, const struct origin *origin,
		       struct site **caller, struct stack **stack)
{
	return find_caller(report, &report->filter, origin, caller, stack);
}

int report_place_cause(struct report *report, const struct origin *origin, struct cause *cause)
{
	return find_caller(report, &(struct filter){}, origin, &cause->site, &cause->stack);
}

static bool wants_event(const struct filter *filter, struct event *event)
{
	if (event->wanted == UNDECIDED)
		event->wanted = filter_wants_event(filter, event->key.name) ||
				(*event->key.target && filter_wants_event(filter, event->key.target)) ?
				MATCHES : DIFFERS;
	return event->wanted == MATCHES;
}

static int leave_out(struct report *report, const struct record *record)
{
	report->filtered = add_clamped(report->filtered, record->tally.count);
	return 0;
}

/* Completes @key. Not inlined, to keep the path of other records short. */
static __noinline int add_detailed(struct report *report, const struct record *record,
				   struct cell_key *key, const struct site *site)
{
	const struct details *details = record->details;
	const struct sums *sums = &details->sums;

	report->has_details = true;
	report->has_durations |= details->has_bucket || sums->time.flags;
	report->asks_durations |= sums->set && sums->set->timed;
	key->has_sums = true;
	key->set = sums->set;
	key->has_bucket = details->has_bucket;
	key->bucket = details->bucket;

	if (value_is_duration(sums->set, 0)) {
		key->has_value = false;
		key->value = 0;
	} else if (key->has_value) {
		key->text = sums->of->least_name;
	} else if (report->keep & (KEY_TEXT | KEY_VALUE)) {
		key->text = details->text;
		key->is_cut = details->is_cut;
	}

	if ((report->keep & KEEP_HISTORY) && record->origin.clock != CLOCK_NONE && sums->time.flags &&
	    calls_add(&report->calls, record, site, key->stack, report->keep & KEEP_ALL_CALLS))
		return -ENOMEM;
	return profile_add_sums(&report->profile, key, sums);
}

static struct site *kept_site(const struct report *report, struct site *site)
{
	return report->keep & KEY_SITE ? site : site->function;
}

static __noinline int add_keyed(struct report *report, const struct record *record, struct site *site,
				struct stack *stack)
{
	const struct origin *origin = &record->origin;
	const struct tally *tally = &record->tally;
	struct cell_key key = {
		.event = record->event,
		.caller = kept_site(report, site),
		.stack = stack,
		.task = origin->task,
		.cause = record->cause,
		.pid = report->keep & KEY_PID ? origin->pid : NO_PID,
		.cpu = report->keep & KEY_CPU ? origin->cpu : NO_CPU,
		.side = report->side,
	};

	if (report->keep & KEY_VALUE)
		key.has_value = tally_single_value(tally, &key.value);
	return record->details ? add_detailed(report, record, &key, site) :
				 profile_add(&report->profile, &key, tally);
}

/* Adds a record that passed the filter, and whose caller is @site. */
static __always_inline int add_wanted(struct report *report, const struct record *record, struct site *site,
				      struct stack *stack)
{
	unsigned int other_keys = KEY_PID | KEY_CPU | (record->tally.flags ? KEY_VALUE : 0);

	if (stack || record->cause || record->details || record->tally.count != 1 || (report->keep & other_keys))
		return add_keyed(report, record, site, stack);
	return counters_add(&report->profile, record->event, kept_site(report, site), record->origin.task,
			    &record->tally, report->side);
}

static __noinline int sift(struct report *report, const struct record *record)
{
	const struct origin *origin = &record->origin;
	const struct filter *filter = &report->filter;
	struct stack *stack;
	struct site *site;
	int err;

	if (!wants_event(filter, record->event) || !filter_wants_time(filter, origin) ||
	    !filter_wants_hit(filter, origin->task, origin->pid, record->cause))
		return leave_out(report, record);

	err = report_find_caller(report, origin, &site, &stack);
	if (err)
		return err;
	return filter_wants_caller(filter, site) ? add_wanted(report, record, site, stack) : leave_out(report, record);
}

void report_begin_input(struct report *report)
{
	report->takes_all = !report_needs_frames(report) && !report->locator && !filter_leaves_out(&report->filter);
}

int report_add(struct report *report, const struct record *record)
{
	if (record->origin.clock != CLOCK_NONE)
		record->event->probe->in_trace = true;
	if (report->takes_all && record->origin.caller)
		return add_wanted(report, record, record->origin.caller, NULL);
	return sift(report, record);
}

int report_add_build_id(struct report *report, struct span module, struct span id)
{
	struct build_id key = {
		.module = names_text(&report->names, module),
		.id = names_text(&report->names, id),
	};

	if (!key.module || !key.id)
		return -ENOMEM;
	if (report->locator && report->locator->set_build(report->locator, key.module, key.id))
		return -ENOMEM;
	if (report->side != SIDE_AFTER)
		return 0;
	return map_get(&report->build_ids, &key, sizeof(key), 0, sizeof(key)) ? 0 : -ENOMEM;
}

void losses_add(struct losses *to, const struct losses *from)
{
	to->lost = add_clamped(to->lost, from->lost);
	to->gaps = add_clamped(to->gaps, from->gaps);
	to->unread = add_clamped(to->unread, from->unread);
	to->handoffs = add_clamped(to->handoffs, from->handoffs);
}

struct losses report_losses(const struct report *report, enum side side)
{
	struct losses losses = report->losses[side];
	const struct watch *watch;
	const struct probe *probe;

	map_for_each(probe, &report->profile.probes)
		if (filter_wants_event(&report->filter, probe->name))
			losses.lost = add_clamped(losses.lost, probe->lost[side]);
	map_for_each(watch, &report->holds.watches)
		if ((!report->is_diff || report->counts_holds) &&
		    filter_wants_event(&report->filter, watch->name))
			losses.lost = add_clamped(losses.lost, watch->lost[side]);
	return losses;
}

struct change report_change(const struct report *report, const struct watch *watch)
{
	const struct account *after = &watch->accounts[SIDE_AFTER], *before = &watch->accounts[SIDE_BEFORE];

	if (!report->is_diff)
		return after->recorded.is_known ? after->recorded : after->whole;
	return before->began == after->began ? change_between(before->whole, after->whole) : (struct change){};
}

int report_end_input(struct report *report, s64 span_ns)
{
	struct probe *probe;

	map_for_each(probe, &report->profile.probes) {
		if (probe->in_trace)
			probe->age_ns[report->side] = add_clamped(probe->age_ns[report->side], span_ns);
		probe->in_trace = false;
	}
	return counters_flush(&report->profile, report->side);
}

void report_free(struct report *report)
{
	holds_free(&report->holds);
	counters_free(&report->profile);
	profile_free(&report->profile);
	map_free(&report->build_ids);
	free(report->calls.list.items);
	map_free(&report->value_sets);
	map_free(&report->causes);
	names_free(&report->names);
}
