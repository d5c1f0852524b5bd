// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/holders.h"
#include "output/escape.h"
#include "output/lock_words.h"
#include "output/remarks.h"
#include "output/units.h"

#define HOLDERS_SHOWN 10

struct leftover {
	struct {
		const struct watch *watch;
		const char *module;
	} key;
	s64 holds, value;
};

static int add_leftover(struct map *leftovers, const struct hold *hold)
{
	struct leftover *left, wanted = { .key = { hold->object->key.watch, holders_module_of(hold->holder.caller) } };

	left = map_intern(leftovers, struct leftover, key, &wanted.key, sizeof(wanted.key));
	if (!left)
		return -ENOMEM;
	left->holds = add_clamped(left->holds, hold_count(hold));
	left->value = add_clamped(left->value, hold->value);
	return 0;
}

static int compare_leftovers(const void *left, const void *right)
{
	const struct leftover *a = left, *b = right;

	return strcmp(a->key.watch->name, b->key.watch->name) ?: COMPARE(b->value, a->value) ?:
	       strcmp(a->key.module, b->key.module);
}

static int find_leftovers(struct map *leftovers, const struct report *report)
{
	const struct object *object;
	const struct hold *hold;
	int err = 0;

	if (!report->holds.has_unloaded)
		return 0;
	map_for_each(object, &report->holds.objects)
		LIST_FOREACH(hold, &object->live, link)
			if (hold->unloaded && object->key.source->side == SIDE_AFTER &&
			    holders_want_hold(&report->filter, hold))
				err = err ?: add_leftover(leftovers, hold);
	map_sort(leftovers, compare_leftovers);
	return err;
}

static struct phrase leftover_words(const struct leftover *left)
{
	const struct watch *watch = left->key.watch;
	struct phrase words = {};

	phrase_add(&words, "", "the module %s was unloaded, and left", left->key.module);
	if (watch_is_memory(watch))
		phrase_add(&words, " ", "%s in %lld object%s.", value_label(left->value, watch->unit).text,
			   left->holds, plural(left->holds));
	else
		phrase_add(&words, " ", "%lld hold%s.", left->holds, plural(left->holds));
	return words;
}

static void say_change(struct phrase *words, const char *subject, s64 bytes)
{
	if (bytes)
		phrase_add(words, "", "%s %s by %s", subject, bytes > 0 ? "grew" : "shrank",
			   value_label(bytes > 0 ? bytes : sub_clamped(0, bytes), "B").text);
	else
		phrase_add(words, "", "%s did not change", subject);
}

static struct phrase account_words(const struct report *report, const struct watch *watch,
				   struct change change)
{
	bool is_recorded = watch->accounts[SIDE_AFTER].recorded.is_known;
	s64 rest = change_rest(change);
	struct phrase words = {};

	phrase_add(&words, "", "%s", report->is_diff ? "between the two" :
		   is_recorded ? "during the recording" : "since watching began");
	say_change(&words, ", the kernel's memory", change.grown);
	say_change(&words, ", and what is held", change.held);
	if (watch->coverage.narrowed)
		phrase_add(&words, "", "; the watch leaves out other tasks");
	else if (rest)
		phrase_add(&words, "", ": %d%% is explained, and %s is not",
			   (int)percent(change.grown - rest, change.grown), value_label(rest, "B").text);
	else if (change.grown > 0)
		phrase_add(&words, "", ": all is explained");
	phrase_add(&words, "", ".");
	return words;
}

static int remark_on_deadlocks(const struct report *report, const struct watch *watch, remark_fn visit,
			       void *data)
{
	s64 tasks[NR_SIDES] = {};
	const struct object *object;
	const struct hold *hold;
	struct phrase words = {};

	map_for_each(object, &report->holds.objects)
		if (object->key.watch == watch)
			LIST_FOREACH(hold, &object->live, link)
				tasks[object->key.source->side] += hold_is_deadlocked(hold);
	phrase_add(&words, "", "tasks in a DEADLOCK: %lld before, and %lld after.", tasks[SIDE_BEFORE],
		   tasks[SIDE_AFTER]);
	return tasks[SIDE_BEFORE] || tasks[SIDE_AFTER] ? visit(data, watch, words.text) : 0;
}

/* Names the holders whose waiting time grew most. */
static int remark_on_waiting(const struct report *report, const struct watch *watch, remark_fn visit,
			     void *data)
{
	const struct total *total;
	struct map changes = {};
	int err = 0, shown = 0;

	map_for_each(total, &report->holds.totals) {
		struct total change = {
			.key = { .watch = total->key.watch, .blocker = total->key.blocker },
			.held_ns = total->key.side == SIDE_AFTER ? total->held_ns : -total->held_ns,
		};

		if (total->key.watch == watch && total->key.blocker && holders_want_total(&report->filter, total))
			err = err ?: totals_add(&changes, &change);
	}
	holders_sort_totals(&changes, false);
	map_for_each(total, &changes) {
		struct phrase words = {};

		if (total->held_ns <= 0 || shown++ == HOLDERS_SHOWN)
			break;
		phrase_add(&words, "", "the time spent waiting for %s grew by %s.",
			   blocker_words(total->key.blocker).text, duration_label(total->held_ns).text);
		err = err ?: visit(data, watch, words.text);
	}
	map_free(&changes);
	return err;
}

int remarks_walk(const struct report *report, remark_fn visit, void *data)
{
	const struct leftover *left;
	const struct watch *watch;
	struct map leftovers = {};
	int err = find_leftovers(&leftovers, report);

	map_for_each(left, &leftovers)
		err = err ?: visit(data, left->key.watch, leftover_words(left).text);
	map_free(&leftovers);

	map_for_each(watch, &report->holds.watches) {
		const char *missing = watch->accounts[SIDE_AFTER].missing;
		struct change change = report_change(report, watch);
		struct phrase words = {};

		if (!filter_wants_event(&report->filter, watch->name))
			continue;
		if (report->is_diff && watch_is_locks(watch))
			err = err ?: remark_on_deadlocks(report, watch, visit, data) ?:
			      remark_on_waiting(report, watch, visit, data);
		if (change.is_known)
			err = err ?: visit(data, watch, account_words(report, watch, change).text);
		if (!missing)
			continue;
		phrase_add(&words, "", "it cannot follow %s on this kernel; '" WC_NAME " doctor' says why.", missing);
		err = err ?: visit(data, watch, words.text);
	}
	return err;
}

struct printing {
	FILE *out;
	bool has_printed;
};

static int print_remark(void *data, const struct watch *watch, const char *text)
{
	struct printing *printing = data;

	escape_print(printing->out, watch->name, "");
	fputs(": ", printing->out);
	escape_print(printing->out, text, "");
	fputc('\n', printing->out);
	printing->has_printed = true;
	return 0;
}

int remarks_print(FILE *out, const struct report *report)
{
	struct printing printing = { .out = out };
	int err = remarks_walk(report, print_remark, &printing);

	if (printing.has_printed)
		fputc('\n', out);
	return err;
}
