// SPDX-License-Identifier: GPL-2.0-or-later
/* One page that needs nothing else: the files of page/, and the data that page/data.d.ts describes. */
#include "model/history.h"
#include "model/samples.h"
#include "output/call_words.h"
#include "output/html.h"
#include "output/lock_words.h"
#include "output/rowset.h"

#define FILE_TEXT(name) ".incbin \"tools/output/page/" name "\"\n"
#define EMBED(symbol, files)							\
	asm(".pushsection .rodata\n.globl " #symbol "\n" #symbol ":\n" files ".byte 0\n.popsection")

EMBED(html_markup, FILE_TEXT("page.html"));
EMBED(html_style, FILE_TEXT("page.css"));
EMBED(html_script, FILE_TEXT("common.js") FILE_TEXT("stacks.js") FILE_TEXT("flame.js")
		   FILE_TEXT("chart.js") FILE_TEXT("calls.js") FILE_TEXT("timeline.js")
		   FILE_TEXT("tables.js") FILE_TEXT("main.js"));

struct name {
	size_t number;		/* from 1 */
	const struct name *function;	/* for a site, the name of its function */
	bool of_cause;		/* a frame of a cause, or its marker */
	char text[];
};

struct html {
	union {
		struct sampler sampler;
		struct historian historian;
	};
	FILE *out;
	struct map names;
	const char *comma;
	bool is_diff, failed;
};

/* Data is JSON, which has "<" only in strings. With it escaped, no name can end the script. */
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

static struct name *get_name(struct html *html, const char *text)
{
	struct name *name = map_intern(&html->names, struct name, text, text, strlen(text));

	if (name && !name->number)
		name->number = map_count(&html->names);
	html->failed |= !name;
	return name;
}

/* Prints @before, and then the index of @text in the page's table of names. */
static struct name *print_name(struct html *html, const char *before, const char *text)
{
	struct name *name = get_name(html, text);

	fprintf(html->out, "%s%zu", before, name ? name->number - 1 : 0);
	return name;
}

static void print_frame(struct html *html, struct frame frame, bool of_cause)
{
	struct name *name = print_name(html, ",", frame.text);

	if (name)
		name->of_cause |= of_cause;
	if (name && !name->function && frame.site)
		name->function = get_name(html, frame.site->function->text);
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

static int print_sample(struct sampler *sampler, const struct sample *sample)
{
	struct html *html = (struct html *)sampler;

	begin_item(html, '[');
	for (int side = 0; side < (html->is_diff ? NR_SIDES : 1); side++) {
		fprintf(html->out, "%s%.6g", side ? "," : "", sample->rate[side]);
		for (int i = 0; i < NR_METRICS; i++)
			fprintf(html->out, ",%lld", sample->metrics[side][i]);
	}
	for (u32 i = 0; i < sample->depth; i++)
		print_frame(html, sample->frames[i], i < sample->cause_depth);
	fputc(']', html->out);
	return 0;
}

static void print_periods(struct html *html, const char *key, const struct history *history,
			  const struct array *periods)
{
	const struct period *period;

	begin_list(html, "],", key);
	array_for_each(period, periods) {
		const struct holder *holder = &period->hold->holder;
		struct phrase notes = { "" };

		begin_item(html, '[');
		fprintf(html->out, "%lld,%lld,%lld,%d", period->since - history->from,
			period->until - history->from, period->hold->value, holder->pid);
		print_name(html, ",", holder->task ? holder->task->comm : "");
		print_frame(html, holder->owner ? (struct frame){ holder->owner, NULL } :
						  (struct frame){ holder->caller->text, holder->caller }, false);
		if (period->hold->unloaded)
			phrase_add(&notes, "", "its module was unloaded");
		if (period->hold->wait)
			phrase_add(&notes, ", ", "the lock's holder: %s", blocker_words(period->hold->wait->blocker).text);
		if (holder->cause)
			phrase_add(&notes, ", ", "cause: %s", cause_words(holder->cause).text);
		if (*notes.text)
			print_name(html, ",", notes.text);
		fputc(']', html->out);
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

	if (call->cause)
		phrase_add(&notes, ", ", "cause: %s", cause_words(call->cause).text);
	begin_item(html, '[');
	fprintf(html->out, "%lld,%lld,%u,%lld", call->since - from, call->until - from, call->depth,
		call->duration);
	print_name(html, ",", event_target(call->event));
	print_frame(html, (struct frame){ call->caller->text, call->caller }, false);
	print_name(html, ",", notes.text);
	fputc(']', html->out);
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

static int print_names(struct html *html)
{
	const struct name *name;

	map_for_each(name, &html->names) {
		json_t *text = rowset_string(name->text);

		begin_item(html, '[');
		html->failed |= !text;
		json_dumpf(text, html->out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
		fprintf(html->out, ",%zu%s]", (name->function ?: name)->number - 1,
			name->of_cause ? ",true" : "");
		json_decref(text);
	}
	return html->failed ? -ENOMEM : 0;
}

static int print_data(struct html *html, const struct report *report, const struct layout *layout)
{
	struct layout tables = *layout;
	int err;

	tables.by &= ~KEY_STACK;
	fputs("{\"report\":", html->out);
	err = json_write(html->out, report, &tables);

	begin_list(html, ",", "samples");
	html->sampler = (struct sampler){ print_sample, layout->by, layout->order, false };
	if (shows_counts(report, layout))
		err = err ?: samples_of_calls(&html->sampler, report);
	if (shows_holds(report, layout))
		err = err ?: samples_of_holds(&html->sampler, report);

	begin_list(html, "],", "histories");
	html->historian = (struct historian){ print_history };
	if (shows_holds(report, layout))
		err = err ?: history_walk(&html->historian, report);

	begin_list(html, "],", "threads");
	if (shows_counts(report, layout) && !report->is_diff)
		print_threads(html, &report->calls);

	begin_list(html, "],", "names");
	err = err ?: print_names(html);
	fprintf(html->out, "],\"bySite\":%s,\"bySum\":%s,\"byTime\":%s,\"callsLeftOut\":%lld}",
		boolean(layout->by & KEY_SITE), boolean(layout->order == ORDER_SUM),
		boolean(layout->order == ORDER_TIME), report->calls.left_out);
	return err;
}

int html_write(FILE *out, const struct report *report, const struct layout *layout)
{
	const char *body = strstr(html_markup, "</head>"), *end = strstr(body, "</body>");
	struct html html = {
		.out = fopencookie(out, "w", (cookie_io_functions_t){ .write = write_guarded }),
		.is_diff = report->is_diff,
	};
	int err;

	if (!html.out)
		return -ENOMEM;
	fprintf(out, "%.*s<style>\n%s</style>\n%.*s<script id=\"data\" type=\"application/json\">",
		(int)(body - html_markup), html_markup, html_style, (int)(end - body), body);
	err = print_data(&html, report, layout);
	fclose(html.out);
	fprintf(out, "</script>\n<script>\n'use strict';\n%s</script>\n%s", html_script, end);
	map_free(&html.names);
	return err;
}
