// SPDX-License-Identifier: GPL-2.0-or-later
/* One page that needs nothing else: the files of page/, and the data that page/data.d.ts describes. */
#include "model/history.h"
#include "output/call_words.h"
#include "output/html.h"
#include "output/html_names.h"
#include "output/html_rows.h"
#include "output/html_stacks.h"
#include "output/lock_words.h"

#define FILE_TEXT(name) ".incbin \"tools/output/page/" name "\"\n"
#define SCRIPT(name) FILE_TEXT(name ".js")
#define EMBED(symbol, files)							\
	asm(".pushsection .rodata\n.globl " #symbol "\n" #symbol ":\n" files ".byte 0\n.popsection")

EMBED(html_markup, FILE_TEXT("page.html"));
EMBED(html_style, FILE_TEXT("page.css"));
EMBED(html_script, SCRIPT("common") SCRIPT("units") SCRIPT("state") SCRIPT("tip")
		   SCRIPT("samples") SCRIPT("weights") SCRIPT("rows") SCRIPT("columns") SCRIPT("search")
		   SCRIPT("stacks") SCRIPT("frames") SCRIPT("flame")
		   SCRIPT("canvas") SCRIPT("chart") SCRIPT("calls")
		   SCRIPT("timeline_mouse") SCRIPT("timeline_keys") SCRIPT("timeline") SCRIPT("timelines")
		   SCRIPT("histogram") SCRIPT("table") SCRIPT("tables") SCRIPT("notes") SCRIPT("main"));

/* What a sample stands for, as in page/samples.js. */
enum sample_kind { OF_CALLS, OF_HOLDERS, OF_MEMORY, OF_TOTALS };

struct html {
	union {
		struct sampler sampler;
		struct historian historian;
	};
	FILE *out;
	const struct report *report;
	struct html_names names;
	struct html_rows rows;
	struct html_stacks stacks;
	const char *comma;
};

/* Escapes "<", which JSON has only in strings, so that no name can close the <script> element. */
static ssize_t write_guarded(void *out, const char *text, size_t len)
{
	const char *end = text + len;

	for (const char *stop; (stop = memchr(text, '<', end - text)); text = stop + 1) {
		fwrite(text, 1, stop - text, out);
		fputs("\\u003c", out);
	}
	fwrite(text, 1, end - text, out);
	return (ssize_t)len;
}

static void print_index(struct html *html, size_t index)
{
	fprintf(html->out, ",%zu", index);
}

/* Prints @before, and then the index of @text in the page's table of names. */
static void print_name(struct html *html, const char *before, const char *text)
{
	fprintf(html->out, "%s%zu", before, html_name(&html->names, text));
}

static const char *boolean(bool truth)
{
	return truth ? "true" : "false";
}

static void begin_item(struct html *html, char bracket)
{
	fprintf(html->out, "%s\n%c", html->comma, bracket);
	html->comma = ",";
}

static void begin_list(struct html *html, const char *before, const char *key)
{
	fprintf(html->out, "%s\"%s\":[", before, key);
	html->comma = "";
}

static enum sample_kind kind_of(const struct sample *sample)
{
	if (!sample->holder)
		return sample->row ? OF_CALLS : OF_TOTALS;
	return watch_is_memory(sample->watch) ? OF_MEMORY : OF_HOLDERS;
}

/* The names, other than its frames, by which a search finds @sample. */
static struct trail trail_of(const struct sample *sample)
{
	const struct holder_row *holder = sample->holder;
	struct total_trail of;

	if (sample->row)
		return (struct trail){ .event = sample->row->key.event, .task = sample->row->key.task };
	of = holder ? (struct total_trail){ holder->key.object, holder->key.holder.task, holder->key.holder.process } :
		      sample->total->key.trail;
	return (struct trail){ .object = of.object, .task = of.task, .process = of.process };
}

/*
 * A probe that has no value gives its rows a sum of 0 and no range, but each of its events has
 * value=0. So events, which have a time, are taken to have a value only if some value is not 0.
 */
static bool has_value(const struct row *row, const struct tally *tally)
{
	const struct event *event = row->cell->key.event;

	if (tally->sum || tally->least || tally->greatest)
		return true;
	if (!tally->last_time)
		return tally->flags & TALLY_RANGE;
	for (int i = 0; event->histogram && i < NR_BUCKETS; i++) {
		s64 least, greatest;

		bucket_bounds(i, &least, &greatest);
		if (event->histogram[i] && least)
			return true;
	}
	return false;
}

/* Names the value that METRIC_SUM adds up on this side of @row. Empty if it has no such value. */
static struct phrase summed_words(const struct html *html, const struct row *row, enum side side)
{
	const struct value_set *set = row_value_set(row, side);
	u32 index = set ? set->summed : 0;
	struct tally tally = row_value(row, side, index).tally;
	struct phrase words = {};

	if (!tally_has_sum(&tally) || value_is_duration(set, index))
		return words;
	if (html->report->counts_holds)
		phrase_add(&words, "", "what is held");
	else if (set)
		phrase_add(&words, "", "%s", set->labels[index]);
	else if (row->key.event && row->key.event->value_field)
		phrase_add(&words, "", "%s", row->key.event->value_field);
	else if (has_value(row, &tally))
		phrase_add(&words, "", "the values of %s", row->key.event ? row->key.event->key.name : "calls");
	return words;
}

static void print_summed(struct html *html, const struct row *row)
{
	struct phrase words = {};

	for (int side = 0; row && side < NR_SIDES && !*words.text; side++)
		words = summed_words(html, row, side);
	print_name(html, ",", words.text);
	print_name(html, ",", *words.text && row->unit ? row->unit : "");
}

static size_t frame_name(struct html *html, const struct sample *sample, u32 at)
{
	const struct holder_row *row = sample->holder;
	const struct event *event = sample->row ? sample->row->key.event : NULL;
	struct frame frame = sample->frames[at];

	if (row && (frame.text == row->key.holder.owner || (frame.site && frame.site == row->key.holder.caller)))
		return html_holder(&html->names, &row->key.holder, row->unexplained);
	/* In a diff of holds, growth_count() has put each owner in its event's target. */
	if (html->report->counts_holds && event && !frame.site && frame.text == event->key.target)
		return html_owner(&html->names, frame.text);
	return html_frame(&html->names, frame, at < sample->cause_depth);
}

static int print_sample(struct sampler *sampler, const struct sample *sample)
{
	struct html *html = (struct html *)sampler;
	struct trail trail = trail_of(sample);
	/* The memory that nothing explains is an amount, and not an object. */
	bool is_rest = sample->holder && sample->holder->key.is_rest;
	u32 frames[ARRAY_SIZE(sample->frames)];
	long row;
	int err = html_rows_find(&html->rows, sample, &row);

	begin_item(html, '[');
	fprintf(html->out, "%d,%ld,%zu", kind_of(sample), row, html_trail(&html->names, &trail));
	print_summed(html, sample->row);
	print_index(html, sample->depth);
	for (int side = 0; side < (html->report->is_diff ? NR_SIDES : 1); side++) {
		fprintf(html->out, ",%.6g", sample->rate[side]);
		for (int i = 0; i < NR_METRICS; i++)
			fprintf(html->out, ",%lld", i == METRIC_HOLDS && is_rest ? 0 : sample->metrics[side][i]);
	}
	fputc(']', html->out);
	for (u32 i = 0; i < sample->depth; i++)
		frames[i] = frame_name(html, sample, i);
	return err ?: html_stacks_add(&html->stacks, frames, sample->depth);
}

static struct phrase hold_notes(const struct hold *hold)
{
	struct phrase notes = {};

	if (hold->unloaded)
		phrase_add(&notes, "", "its module was unloaded");
	if (hold->wait)
		phrase_add(&notes, ", ", "the lock's holder: %s", blocker_words(hold->wait->blocker).text);
	if (hold->is_past_part)
		phrase_add(&notes, ", ", "then the lock changed hands");
	if (hold->holder.cause)
		phrase_add(&notes, ", ", "cause: %s", cause_words(hold->holder.cause).text);
	return notes;
}

static void print_periods(struct html *html, const char *key, const struct history *history,
			  const struct array *periods)
{
	const struct period *period;

	begin_list(html, "],", key);
	array_for_each(period, periods) {
		const struct hold *hold = period->hold;
		const struct holder *holder = &hold->holder;
		struct trail trail = {
			.watch = hold->object->key.watch, .object = hold->object,
			.task = holder->task, .process = holder->process,
			.caller = hold->unexplained || holder->owner ? NULL : holder->caller,
			.stack = holder->stack, .cause = holder->cause,
			.blocker = hold->wait ? hold->wait->blocker : NULL,
		};

		begin_item(html, '[');
		fprintf(html->out, "%lld,%lld,%lld,%d", period->since - history->from,
			period->until - history->from, hold->value, holder->pid);
		print_name(html, ",", holder->task ? holder->task->comm : "");
		print_index(html, html_holder(&html->names, holder, hold->unexplained));
		print_name(html, ",", hold_notes(hold).text);
		fprintf(html->out, ",%zu,%d,%d,%d]", html_trail(&html->names, &trail), period->began_earlier,
			period->goes_on, hold_is_counted_earlier(&html->report->holds, hold));
	}
}

static int print_history(struct historian *historian, const struct history *history)
{
	struct html *html = (struct html *)historian;
	const struct object_key *key = &history->object->key;
	const struct step *step;

	begin_item(html, '{');
	print_name(html, "\"file\":", key->source->name);
	print_name(html, ",\"watch\":", key->watch->name);
	print_name(html, ",\"object\":", object_label(history->object).text);
	fprintf(html->out, ",\"unit\":\"%s\",\"limit\":%s,\"from\":%lld,\"length\":%lld",
		key->watch->unit, boolean(key->watch->combine == WC_COMBINE_LIMIT),
		history->from, history->until - history->from);

	begin_list(html, ",", "steps");
	array_for_each(step, &history->steps) {
		begin_item(html, '[');
		fprintf(html->out, "%lld,%lld]", step->time - history->from, step->effective);
	}
	print_periods(html, "holds", history, &history->holds);
	print_periods(html, "reigns", history, &history->reigns);
	fputs("]}", html->out);
	html->comma = ",";
	return 0;
}

/* Times are from the start of the thread's first call, so that they stay exact as doubles. */
static void print_call(struct html *html, const struct call *call, s64 from)
{
	struct phrase notes = call_value_words(call);
	struct trail trail = {
		.event = call->event, .task = call->task, .caller = call->caller, .stack = call->stack,
		.cause = call->cause,
	};

	for (int i = 0; i < WC_MAX_VALUES; i++)
		trail.values[i] = !i && call->text ? call->text : call->values[i].name;
	if (call->cause)
		phrase_add(&notes, ", ", "cause: %s", cause_words(call->cause).text);
	begin_item(html, '[');
	fprintf(html->out, "%lld,%lld,%u,%lld", call->since - from, call->until - from, call->depth,
		call->duration);
	print_name(html, ",", event_target(call->event));
	print_index(html, html_frame(&html->names, (struct frame){ call->caller->text, call->caller }, false));
	print_name(html, ",", notes.text);
	fprintf(html->out, ",%zu]", html_trail(&html->names, &trail));
}

static void print_threads(struct html *html, const struct calls *calls)
{
	const struct call *call = calls->list.items;

	for (size_t left = calls->list.count; left;) {
		const struct call *first = call;

		begin_item(html, '{');
		print_name(html, "\"file\":", first->thread.input);
		print_name(html, ",\"thread\":", call_thread_words(first).text);
		fprintf(html->out, ",\"from\":%lld", first->since);
		begin_list(html, ",", "calls");
		for (; left && !call_thread_compare(&first->thread, &call->thread); call++, left--)
			print_call(html, call, first->since);
		fputs("]}", html->out);
	}
}

static int print_pictures(struct html *html, const struct layout *layout)
{
	const struct report *report = html->report;
	int err = 0;

	begin_list(html, ",", "samples");
	html->sampler = (struct sampler){ print_sample, layout->by, layout->order, false, true };
	if (shows_counts(report, layout))
		err = samples_of_calls(&html->sampler, report);
	if (shows_holds(report, layout))
		err = err ?: samples_of_holds(&html->sampler, report);

	begin_list(html, "],", "histories");
	html->historian = (struct historian){ .visit = print_history, .splits_waits = true };
	if (shows_holds(report, layout))
		err = err ?: history_walk(&html->historian, report);

	begin_list(html, "],", "threads");
	if (shows_counts(report, layout) && !report->is_diff)
		print_threads(html, &report->calls);
	fputs("],", html->out);
	html_stacks_print(html->out, &html->stacks);
	return err;
}

static int print_data(struct html *html, const struct layout *layout)
{
	const struct report *report = html->report;
	struct layout tables = *layout;
	int err;

	/* The graph has the stacks, so the tables need only their callers. */
	if (tables.by & KEY_STACK)
		tables.by = (tables.by & ~KEY_STACK) | KEY_CALLER;
	fputs("{\"report\":", html->out);
	err = html_rows_build(&html->rows, report, &tables) ?:
	      json_write_tables(html->out, &html->rows.tables) ?:
	      print_pictures(html, layout) ?: html_rows_print_ages(html->out, &html->rows);
	fprintf(html->out, ",\"bySite\":%s,\"bySum\":%s,\"byTime\":%s,\"byLive\":%s,\"countsHolds\":%s",
		boolean(layout->by & KEY_SITE), boolean(layout->order == ORDER_SUM),
		boolean(layout->order == ORDER_TIME), boolean(layout->by & LIVE_KEYS), boolean(report->counts_holds));
	fprintf(html->out, ",\"from\":%lld,\"callsLeftOut\":%lld,", report->filter.from[CLOCK_NS],
		report->calls.left_out);
	err = err ?: html_names_print(html->out, &html->names);
	fputc('}', html->out);
	return err;
}

int html_write(FILE *out, const struct report *report, const struct layout *layout)
{
	const char *body = strstr(html_markup, "</head>"), *end = strstr(body, "</body>");
	struct html html = {
		.out = fopencookie(out, "w", (cookie_io_functions_t){ .write = write_guarded }),
		.report = report,
		.names.by = layout->by,
	};
	int err;

	if (!html.out)
		return -ENOMEM;
	fprintf(out, "%.*s<style>\n%s</style>\n%.*s<script id=\"data\" type=\"application/json\">",
		(int)(body - html_markup), html_markup, html_style, (int)(end - body), body);
	err = print_data(&html, layout);
	fclose(html.out);
	fprintf(out, "</script>\n<script>\n'use strict';\n%s</script>\n%s", html_script, end);
	html_rows_free(&html.rows);
	html_stacks_free(&html.stacks);
	html_names_free(&html.names);
	return err;
}
