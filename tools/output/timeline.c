// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Chrome's trace event format. An object is a process, its effective value a
 * counter, and a hold a slice, with a slice inside it for each time that it won.
 * Slices of one thread must nest, so holds that overlap get different threads.
 * The calls of an input are one more process, with a thread for each task.
 */
#include "model/history.h"
#include "output/call_words.h"
#include "output/rowset_locks.h"
#include "output/rowset_values.h"
#include "output/units.h"
#include "util/row.h"

struct timeline {
	struct historian historian;
	FILE *out;
	bool names_sources, has_events;
	unsigned int by;
	int pid;
};

struct seat {
	const struct hold *hold;
	int lane;
};

/*
 * Prints @event and drops its reference; NULL means that memory ran out. Times are printed as
 * text, since a double would round those of a long uptime.
 */
static int print_event(struct timeline *timeline, char phase, int lane, const struct period *period,
		       json_t *event)
{
	char *text = json_dumps(event, JSON_EMBED | JSON_COMPACT | JSON_ENSURE_ASCII);
	FILE *out = timeline->out;

	json_decref(event);
	if (!text)
		return -ENOMEM;
	fprintf(out, "%s\n{\"ph\":\"%c\",\"pid\":%d,\"tid\":%d,", timeline->has_events ? "," : "",
		phase, timeline->pid, lane);
	if (period)
		fprintf(out, "\"ts\":%lld.%03lld,", period->since / 1000, period->since % 1000);
	if (phase == 'X')
		fprintf(out, "\"dur\":%lld.%03lld,", (period->until - period->since) / 1000,
			(period->until - period->since) % 1000);
	fprintf(out, "%s}", text);
	timeline->has_events = true;
	free(text);
	return 0;
}

static int print_name(struct timeline *timeline, int lane, const char *kind, const char *name)
{
	return print_event(timeline, 'M', lane, NULL,
			   json_pack("{ss s{so}}", "name", kind, "args", "name", rowset_string(name)));
}

static int print_object(struct timeline *timeline, const struct history *history)
{
	const struct object_key *key = &history->object->key;
	const struct step *step;
	char name[1024];
	int err;

	snprintf(name, sizeof(name), "%s%s%s %s", timeline->names_sources ? key->source->name : "",
		 timeline->names_sources ? ": " : "", key->watch->name,
		 object_label(history->object).text);
	err = print_name(timeline, 0, "process_name", name);

	array_for_each(step, &history->steps)
		err = err ?: print_event(timeline, 'C', 0, &(struct period){ .since = step->time },
					 json_pack("{ss s{sI}}", "name", "effective", "args",
						   *key->watch->unit ? key->watch->unit : "count",
						   step->effective));
	return err;
}

static int print_hold(struct timeline *timeline, const struct period *period, int lane)
{
	const struct hold *hold = period->hold;
	const struct holder *holder = &hold->holder;
	const struct watch *watch = hold->object->key.watch;
	const struct site *caller = timeline->by & KEY_SITE ? holder->caller : holder->caller->function;
	json_t *args = json_pack("{sI ss so sb}", "value", hold->value,
				 "label", value_label(hold->value, watch->unit).text,
				 "site", rowset_string(holder->caller->text),
				 "unexplained", hold->unexplained);
	bool failed = rowset_put_task(args, holder->task, holder->pid) ||
		      rowset_put_cause(args, holder->cause, KEY_SITE);

	if (holder->process)
		failed |= json_object_set_new(args, "process", rowset_string(holder->process->comm));
	if (holder->stack)
		failed |= json_object_set_new(args, "stack", rowset_stack(holder->stack));
	if (hold->unloaded)
		failed |= json_object_set_new(args, "unloaded", json_true());
	if (hold->wait) {
		struct draft draft = { .json = args };

		put_wait(&draft, hold, KEY_SITE);
		failed |= draft.failed;
	}

	return print_event(timeline, 'X', lane, period,
			   json_pack("{so ss so}", "name", rowset_string(holder->owner ?: caller->text),
				     "cat", "hold", "args", args)) ?: failed ? -ENOMEM : 0;
}

/*
 * Takes the first lane that is free for @period. @ends has the time at which each lane becomes
 * free.
 */
static int take_lane(struct timeline *timeline, struct array *ends, const struct period *period)
{
	s64 *end = ends->items;
	size_t lane = 0;
	int err = 0;

	while (lane < ends->count && end[lane] > period->since)
		lane++;
	if (lane == ends->count) {
		if (!array_add(ends, sizeof(*end)))
			return -ENOMEM;
		end = ends->items;
		err = print_name(timeline, (int)lane + 1, "thread_name", "holds");
	}
	end[lane] = period->until;
	return err ?: (int)lane + 1;
}

static int print_history(struct historian *historian, const struct history *history)
{
	struct timeline *timeline = (struct timeline *)historian;
	const struct period *period;
	struct array ends = {};
	struct map seats = {};
	struct seat *seat;
	int err;

	timeline->pid++;
	err = print_object(timeline, history);

	array_for_each(period, &history->holds) {
		seat = map_intern(&seats, struct seat, hold, &period->hold, sizeof(void *));
		err = err ?: seat ? 0 : -ENOMEM;
		if (err)
			break;
		seat->lane = take_lane(timeline, &ends, period);
		err = seat->lane < 0 ? seat->lane : print_hold(timeline, period, seat->lane);
	}
	array_for_each(period, &history->reigns) {
		seat = map_find(&seats, &period->hold, sizeof(void *));
		if (seat && !err)
			err = print_event(timeline, 'X', seat->lane, period,
					  json_pack("{ss ss}", "name", "winning", "cat", "winning"));
	}
	map_free(&seats);
	free(ends.items);
	return err;
}

static void put_call_values(struct draft *args, const struct call *call)
{
	put_labels(args, call->set);
	put_value_key(args, &(struct cell_key){ .text = call->text, .is_cut = call->is_cut });
	for (u32 i = !!call->text; i < WC_MAX_VALUES; i++) {
		if (!call_label(call, i))
			continue;
		put_number(args, nth_key("value", i).text, call->values[i].number);
		put_text(args, nth_suffixed_key("value", i, "_name").text, call->values[i].name);
	}
}

static int print_call(struct timeline *timeline, const struct call *call, int lane)
{
	struct draft args = { .json = json_object() };

	put_text(&args, "caller", call->caller->function->text);
	put_text(&args, "site", call->caller->text);
	put_number(&args, "duration_ns", call->duration);
	put_call_values(&args, call);
	args.failed |= rowset_put_task(args.json, call->task, call->thread.pid) ||
		       rowset_put_cause(args.json, call->cause, KEY_SITE);
	if (call->stack)
		put(&args, "stack", rowset_stack(call->stack));

	return print_event(timeline, 'X', lane, &(struct period){ .since = call->since, .until = call->until },
			   json_pack("{so ss so}", "name", rowset_string(event_target(call->event)),
				     "cat", "call", "args", args.json)) ?: args.failed ? -ENOMEM : 0;
}

static int print_calls(struct timeline *timeline, const struct calls *calls)
{
	const struct call_thread *last = NULL;
	const struct call *call;
	int lane = 0, err = 0;

	array_for_each(call, &calls->list) {
		const struct call_thread *thread = &call->thread;
		struct phrase name = { "calls" };

		if (!last || last->input_number != thread->input_number) {
			if (calls->nr_inputs > 1)
				phrase_add(&name, " in ", "%s", thread->input);
			timeline->pid++;
			err = err ?: print_name(timeline, 0, "process_name", name.text);
		}
		if (!last || call_thread_compare(last, thread))
			err = err ?: print_name(timeline, ++lane, "thread_name", call_thread_words(call).text);
		err = err ?: print_call(timeline, call, lane);
		last = thread;
	}
	return err;
}

int timeline_write(FILE *out, const struct report *report, const struct layout *layout)
{
	const struct source *sources = report->holds.sources;
	struct timeline timeline = {
		.historian = { .visit = print_history },
		.out = out,
		.names_sources = sources && sources->next,
		.by = layout->by,
	};
	int err;

	fputs("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[", out);
	err = history_walk(&timeline.historian, report) ?: print_calls(&timeline, &report->calls);
	fputs("\n]}\n", out);
	return err;
}
