// SPDX-License-Identifier: GPL-2.0-or-later
/* "outer;inner;event COUNT", as flamegraph.pl reads it. A diff has two counts, before and after. */
#include "model/holders.h"
#include "output/escape.h"
#include "output/format.h"

static void print_frame(FILE *out, const char *text, bool *first)
{
	if (!*first)
		fputc(';', out);
	*first = false;
	escape_print(out, text, ";");
}

/* Returns the innermost frame. */
static const struct site *print_stack(FILE *out, const struct site *caller,
				      const struct stack *stack, bool *first)
{
	/* A stack that lacks a caller whom the event names is not that caller's. */
	if (!stack || (stack->caller_at == stack->depth && !(caller->flags & SITE_UNKNOWN))) {
		print_frame(out, caller->text, first);
		return NULL;
	}
	for (u32 i = stack->depth; i--;)
		print_frame(out, stack->frames[i]->text, first);
	return stack->frames[0];
}

static void print_row(FILE *out, const struct row *row, bool is_diff, enum order order)
{
	const struct cell_key *key = &row->key;
	const struct site *innermost;
	bool first = true;

	if (key->cpu != NO_CPU) {
		fprintf(out, "cpu%d", key->cpu);
		first = false;
	}
	if (key->task)
		print_frame(out, *key->task->comm ? key->task->comm : "\"\"", &first);
	if (key->pid != NO_PID)
		fprintf(out, "-%d", key->pid);

	innermost = print_stack(out, key->caller, key->stack, &first);
	if (key->event) {
		const char *name = *key->event->key.target ? key->event->key.target :
							     key->event->key.name;

		if (!innermost || innermost->name != name)
			print_frame(out, name, &first);
		if (*key->event->key.object)
			print_frame(out, key->event->key.object, &first);
	}
	if (key->has_value)
		fprintf(out, ";value=%lld", key->value);

	if (is_diff)
		fprintf(out, " %lld", row_weight(row, SIDE_BEFORE, order));
	fprintf(out, " %lld\n", row_weight(row, SIDE_AFTER, order));
}

static void print_hold(FILE *out, const struct watch *watch, const struct site *caller,
		       const struct stack *stack, s64 weight)
{
	bool first = true;

	print_stack(out, caller, stack, &first);
	print_frame(out, watch->name, &first);
	fprintf(out, " %lld\n", weight);
}

/* Memory weighs its live bytes, and anything else the microseconds that it was held. */
static int write_holds(FILE *out, const struct report *report, unsigned int by)
{
	const struct holder_row *row;
	const struct total *total;
	struct holders holders;
	int err = holders_build(&holders, report, by);

	map_for_each(row, &holders.rows)
		if (watch_is_grouped(row->key.watch))
			print_hold(out, row->key.watch, row->key.caller, row->key.stack, row->value);
		else if (!map_count(&holders.totals))
			print_hold(out, row->key.watch, row->key.caller, row->key.stack,
				   row->age_ns / NSEC_PER_USEC);
	map_for_each(total, &holders.totals)
		if (!watch_is_grouped(total->key.watch))
			print_hold(out, total->key.watch, total->key.caller, total->key.stack,
				   total->held_ns / NSEC_PER_USEC);
	holders_free(&holders);
	return err;
}

int folded_write(FILE *out, const struct report *report, const struct layout *layout)
{
	const struct row *row;
	struct view view;
	int err;

	/* Calls and holds are weighed in different units, so one graph cannot have both. */
	if (!shows_counts(report, layout))
		return write_holds(out, report, layout->by | KEY_STACK);

	err = view_build(&view, report, layout->by | KEY_STACK, layout->order);
	map_for_each(row, &view.rows)
		print_row(out, row, report->is_diff, layout->order);
	view_free(&view);
	return err;
}
