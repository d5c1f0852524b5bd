// SPDX-License-Identifier: GPL-2.0-or-later
/* A report as the module's files would show it, to be read again later. */
#include "model/holders.h"
#include "output/escape.h"
#include "output/format.h"
#include "util/row.h"

static void print_field(FILE *out, const char *key, const char *text)
{
	fputs(key, out);
	escape_print(out, text, " =;\\");
}

static void print_nth(FILE *out, const char *stem, u32 index, const char *text)
{
	fprintf(out, " %s", nth_key(stem, index).text);
	print_field(out, "=", text);
}

static void print_nth_number(FILE *out, const char *stem, u32 index, s64 number)
{
	fprintf(out, " %s=%lld", nth_key(stem, index).text, number);
}

/* Each row carries its values' names, since inputs from two kernels may number an enum differently. */
static void print_value(FILE *out, const struct value *value, u32 index)
{
	const struct tally *tally = &value->tally;

	print_nth_number(out, "sum", index, tally_has_sum(tally) ? tally->sum : 0);
	if (tally->flags & TALLY_RANGE) {
		print_nth_number(out, "min", index, tally->least);
		print_nth_number(out, "max", index, tally->greatest);
	}
	if (tally->flags & TALLY_LAST)
		print_nth_number(out, "last", index, tally->last);
	if (tally->flags & TALLY_OVERFLOW)
		print_nth_number(out, "sum_overflow", index, 1);
	if (!(tally->flags & TALLY_NAMED))
		return;
	print_nth_number(out, "named", index, 1);
	if (value->least_name)
		print_nth(out, "min_text", index, value->least_name);
	if (value->greatest_name && tally->greatest != tally->least)
		print_nth(out, "max_text", index, value->greatest_name);
}

static void print_values(FILE *out, const struct row *row)
{
	const struct value_set *set = row_value_set(row, SIDE_AFTER);
	const struct tally *time = row_time(row, SIDE_AFTER);

	fprintf(out, " count=%lld", row->tally[SIDE_AFTER].count);
	for (u32 i = 0; !i || (set && i < WC_MAX_VALUES && set->labels[i]); i++) {
		struct value value = row_value(row, SIDE_AFTER, i);

		print_value(out, &value, i);
		if (set)
			print_nth(out, "label", i, set->labels[i]);
	}
	if (set)
		fprintf(out, " summed=%u", set->summed + 1);
	if (set && set->timed)
		fprintf(out, " timed=%u", set->timed);
	else if (time->flags)
		fprintf(out, " timed_calls=%lld total_ns=%lld min_ns=%lld max_ns=%lld", time->count,
			tally_has_sum(time) ? time->sum : INT64_MAX, time->least, time->greatest);
}

/* Prints a task, or an interrupt in its place. @prefix begins each key. */
static void print_task(FILE *out, const char *prefix, const struct task *task, int pid)
{
	if (task) {
		fprintf(out, " %s", prefix);
		print_field(out, task->context ? "context=" : "task=", task->context ?: task->comm);
	}
	if (task && task->context) {
		fprintf(out, " %s", prefix);
		print_field(out, "handler=", task->handler->text);
	}
	if (pid != NO_PID)
		fprintf(out, " %spid=%d", prefix, pid);
}

static void print_stack(FILE *out, const char *key, const struct stack *stack)
{
	for (u32 i = 0; stack && i < stack->depth; i++)
		print_field(out, i ? ";" : key, stack->frames[i]->text);
}

static void print_cause(FILE *out, const struct cause *cause)
{
	print_field(out, " cause=", cause->site->text);
	if (!cause->kind)
		return;
	print_field(out, " cause_kind=", cause->kind);
	fprintf(out, " cause_hops=%d%s", cause->hops, cause->cut ? " cause_cut=1" : "");
	print_task(out, "cause_", cause->task, cause->pid);
	print_stack(out, " cause_stack=", cause->stack);
}

/* Prints the cause, the caller and the stack, which end a row. */
static void print_caller(FILE *out, const struct cause *cause, const struct site *caller,
			 const struct stack *stack)
{
	if (cause)
		print_cause(out, cause);
	fputs(" caller=", out);
	escape_print(out, caller->text, "=");
	for (u32 i = 0; stack && i < stack->depth; i++) {
		fputs(i ? ";" : stack->first_level ? " stack=" WC_UNKNOWN ";" : " stack=", out);
		escape_print(out, stack->frames[i]->text, ";");
	}
	fputc('\n', out);
}

static void print_row(FILE *out, const struct row *row)
{
	const struct cell_key *key = &row->key;
	const struct event_key *event = &key->event->key;

	print_field(out, "probe=", event->name);
	print_field(out, " target=", event_target(key->event));
	print_values(out, row);
	if (*event->object)
		print_field(out, " object=", event->object);
	if (*event->unit)
		print_field(out, " unit=", event->unit);
	print_task(out, "", key->task, key->pid);
	if (key->has_value)
		fprintf(out, " value=%lld", key->value);
	if (key->cpu != NO_CPU)
		fprintf(out, " cpu=%d", key->cpu);
	if (key->has_bucket)
		fprintf(out, " bucket_ns=%lld", time_bucket_least(key->bucket));
	if (key->text && !key->has_value)
		print_field(out, " text=", key->text);
	if (key->is_cut)
		fputs(" text_cut=1", out);
	print_caller(out, key->cause, key->caller, key->stack);
}

static void print_if(FILE *out, const char *key, const char *text)
{
	if (text && *text)
		print_field(out, key, text);
}

static void print_tasks(FILE *out, const struct hold *hold)
{
	const struct holder *holder = &hold->holder;

	if (holder->task)
		print_task(out, "", holder->task, holder->pid);
	if (holder->process) {
		print_field(out, " process=", holder->process->comm);
		fprintf(out, " tgid=%d", holder->tgid);
	}
	if (hold->exited)
		fputs(" exited=1", out);
}

static void print_blocker(FILE *out, const struct blocker *blocker)
{
	print_task(out, "holder_", blocker->task, (int)blocker->pid);
	print_if(out, " holder=", blocker->unnamed);
}

static void print_wait(FILE *out, const struct hold *hold)
{
	const struct wait *wait = hold->wait;

	print_field(out, " lock=", wait->lock);
	print_blocker(out, wait->blocker);
	print_if(out, " holder_state=", wait->state);
	if (wait->at)
		print_field(out, " holder_at=", wait->at->text);
	print_stack(out, " holder_stack=", wait->stack);
	fprintf(out, "%s%s", wait->stale ? " holder_stale=1" : "", hold_is_deadlocked(hold) ? " deadlock=1" : "");
}

static void print_hold(FILE *out, const struct hold *hold)
{
	const struct object *object = hold->object;
	const struct source *source = object->key.source;

	print_field(out, "watch=", object->key.watch->name);
	print_field(out, " object=", object->key.name);
	print_if(out, " instance=", object->key.instance);
	fprintf(out, " value=%lld winner=%d age_ns=%lld", hold->value, hold->winner,
		source->timeless ? 0 : elapsed(hold->since, source->now));
	if (hold->id)
		fprintf(out, " id=%llu", hold->id);
	if (hold->more)
		fprintf(out, " holds=%lld youngest_ns=%lld", hold_count(hold),
			source->timeless ? 0 : elapsed(add_clamped(hold->since, hold->spread_ns), source->now));
	print_tasks(out, hold);
	fprintf(out, " winning_ns=%lld effective=%lld",
		source->timeless || !hold->winner ? 0 : elapsed(hold->winning_since, source->now),
		object->effective);
	print_if(out, " cpus=", object->cpus);
	print_if(out, " idle_limit=", hold->idle_limit);
	print_if(out, " netted=", hold->netted);
	if (object->unpaired && !hold->unexplained)
		fprintf(out, " gets=%lld puts=%lld paired=0", hold->gets, hold->puts);
	fprintf(out, "%s%s", hold->older ? " older=1" : "", hold->idle ? " idle=1" : "");
	if (hold->unloaded)
		fputs(" unloaded=1", out);
	if (hold->wait)
		print_wait(out, hold);
	print_if(out, " setting=", hold->setting);
	print_if(out, " owner=", hold->holder.owner);
	if (hold->unexplained)
		fputs(" unexplained=1", out);
	print_caller(out, hold->holder.cause, hold->holder.caller, hold->holder.stack);
}

static void print_total(FILE *out, const struct total *total)
{
	print_field(out, "watch=", total->key.watch->name);
	fprintf(out, " holds=%lld held_ns=%lld winning_ns=%lld longest_ns=%lld unchanged=%lld stray=%lld",
		total->holds, total->held_ns, total->winning_ns, total->longest_ns, total->unchanged,
		total->stray);
	if (total->key.blocker)
		print_blocker(out, total->key.blocker);
	print_caller(out, total->key.cause, total->key.caller, total->key.stack);
}

/* The rest of a row of stats, after the probe's or the watch's name. */
static void print_stats(FILE *out, const struct accuracy *accuracy, s64 age_ns, s64 lost)
{
	fprintf(out, " exact=%d", !accuracy->inexact);
	if (accuracy->gaps)
		fprintf(out, " gaps=%lld", accuracy->gaps);
	fprintf(out, " age_ns=%lld lost=%lld\n", age_ns, lost);
}

static void print_probe(FILE *out, const struct probe *probe)
{
	const s64 *shortfalls = probe->shortfalls[SIDE_AFTER];
	bool has_shortfalls = false;

	for (int i = 0; i < NR_SHORTFALLS; i++)
		has_shortfalls |= !!shortfalls[i];
	if (!probe->age_ns[SIDE_AFTER] && !probe->lost[SIDE_AFTER] && !probe->accuracy.inexact &&
	    !has_shortfalls)
		return;

	print_field(out, "probe=", probe->name);
	if (probe->calls[SIDE_AFTER])
		fprintf(out, " calls=%lld", probe->calls[SIDE_AFTER]);
	for (int i = 0; has_shortfalls && i < NR_SHORTFALLS; i++)
		fprintf(out, " %s=%lld", shortfall_keys[i], shortfalls[i]);
	print_stats(out, &probe->accuracy, probe->age_ns[SIDE_AFTER], probe->lost[SIDE_AFTER]);
}

static void print_watch(FILE *out, const struct report *report, const struct watch *watch)
{
	const struct coverage *coverage = &watch->coverage;
	const struct account *account = &watch->accounts[SIDE_AFTER];
	s64 hidden = holders_hidden(report, watch);

	print_field(out, "watch=", watch->name);
	if (coverage->says_listed)
		fprintf(out, " listed=%d", watch_is_listed(&report->holds, watch));
	if (coverage->narrowed)
		fputs(" filtered=1", out);
	if (hidden)
		fprintf(out, " hidden=%lld", hidden);
	if (account->whole.is_known)
		fprintf(out, " held=%lld grown=%lld began=%lld", account->whole.held, account->whole.grown,
			account->began);
	print_if(out, " missing=", account->missing);
	print_stats(out, &watch->accuracy, coverage->age_ns, watch->lost[SIDE_AFTER]);
}

static void print_holds(FILE *out, const struct report *report)
{
	const struct filter *filter = &report->filter;
	const struct holds *holds = &report->holds;
	const struct object *object;
	const struct total *total;
	const struct watch *watch;
	const struct hold *hold;

	map_for_each(object, &holds->objects)
		LIST_FOREACH(hold, &object->live, link)
			if (holders_want_hold(filter, hold))
				print_hold(out, hold);
	map_for_each(total, &holds->totals)
		if (holders_want_total(filter, total))
			print_total(out, total);
	map_for_each(watch, &holds->watches)
		if (filter_wants_event(filter, watch->name))
			print_watch(out, report, watch);
}

/*
 * Sorts rows by the time of their last value, so that a reader can tell which value came last
 * overall.
 */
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
	int err = view_build(&view, report, layout->by | KEY_EVENT | KEY_SITE | KEY_STACK | KEY_PID |
			     KEY_CAUSE | KEY_CAUSE_HOPS | KEY_TEXT | KEY_DURATION, layout->order);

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

	map_for_each(probe, &report->profile.probes)
		if (filter_wants_event(&report->filter, probe->name))
			print_probe(out, probe);
	print_holds(out, report);
	if (losses->handoffs)
		fprintf(out, PENDING_ROW "lost=%lld\n", losses->handoffs);
	view_free(&view);
	return err;
}
