// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "input/callers.h"
#include "input/graph.h"
#include "input/held_lines.h"
#include "input/hist.h"
#include "input/log_prefix.h"
#include "input/notices.h"
#include "input/perf_script.h"
#include "input/snapshot.h"
#include "input/strangers.h"
#include "input/symbol.h"
#include "input/text.h"
#include "input/text_events.h"

/* What a reader returns for a line that is not of its layout. */
#define NOT_MINE 1

#define KMSG_NEWLINE "\\x0a"

struct text;

/* Reads a line that has no indent left, or returns NOT_MINE. */
typedef int (*layout_fn)(struct text *text, const struct line *line);

struct text {
	struct reader *reader;
	struct text_events events;
	struct held_lines held;
	struct graph graph;
	struct hist hist;
	struct perf_sample sample;
	layout_fn layout;	/* the last that took a line with no prefix, or NULL */
	bool has_columns;
	bool in_log;		/* lines have a log's prefix, until one is found without */
	const char *advice;	/* about the first unread line that showed what the input is */
};

static int find_task(struct text *text, struct columns *columns)
{
	struct origin *origin = &columns->context.origin;

	text->has_columns = true;
	origin->task = names_task(&text->reader->report->names, columns->comm);
	return origin->task ? sleepers_name(&text->reader->sleepers, origin->pid, origin->task) : -ENOMEM;
}

/* Call before a line that is no frame. */
static int end_stack(struct text *text)
{
	if (!text->events.in_stack)
		return 0;
	text->sample.is_open = false;
	if (hist_drop_entry(&text->hist))
		reader_unread(text->reader, text->hist.line);
	return text_events_end_stack(&text->events);
}

static int read_columns(struct text *text, struct columns *columns, char *end)
{
	return end_stack(text) ?: find_task(text, columns) ?:
	       text_events_read(&text->events, &columns->context, columns->event, end);
}

static int read_sample(struct text *text, const struct line *line)
{
	struct columns columns;
	const char *p;
	u64 lost;
	int err;

	if (!perf_script_parse_columns(span_between(line->at, line->end), &columns))
		return NOT_MINE;
	p = columns.event;
	if (take(&p, "PERF_RECORD_")) {
		bool tells_loss = take(&p, "LOST lost ") && take_decimal(&p, &lost) && lost <= INT64_MAX;

		return tells_loss ? reader_lost(text->reader, MAX_CPUS, (s64)lost) : 0;
	}
	err = read_columns(text, &columns, line->end);
	perf_script_begin_sample(&text->sample, text->reader, &columns.context);
	text->events.in_stack = true;
	return err;
}

/* @p is "f <-g", or as function_graph spells that. No stack follows it. */
static int read_function(struct text *text, const struct context *context, const char *p,
			 const char *end)
{
	struct reader *reader = text->reader;

	return callers_read_function(reader, join_begin_lone(reader, context), p, end) ?:
	       join_end_lone(reader);
}

static int read_graph(struct text *text, const struct line *line)
{
	char *end = line->end;
	struct reader *reader = text->reader;
	struct columns columns;
	int type = graph_parse(&text->graph, reader, line->at, &end, &columns), err;
	struct slot *slot;

	if (type <= GRAPH_NOT)
		return type ?: NOT_MINE;
	reader->result->barren = "these lines of the function_graph tracer name no callers; turn on options/funcgraph-retaddr, or use: echo function > current_tracer";
	err = end_stack(text);
	if (err || type == GRAPH_NOTHING)
		return err;
	if (type == GRAPH_FUNCTION)
		return read_function(text, &columns.context, columns.event, end);

	if (type == GRAPH_EVENT)
		err = text_events_read(&text->events, &columns.context, columns.event, end);
	else
		err = text_events_read_message(&text->events, &columns.context, columns.event, end);
	slot = join_last_event(reader, &columns.context);
	if (slot)
		slot->is_vague = true;
	return err;
}

static int read_pstore(struct text *text, const struct line *line)
{
	struct columns columns;

	if (!columns_parse_pstore(line->at, &columns))
		return NOT_MINE;
	return end_stack(text) ?: read_function(text, &columns.context, columns.event, line->end);
}

/* As read_columns(), and remembers the columns for the lines to come. */
static int learn_columns(struct text *text, const struct line *line, struct columns *columns, bool is_padded)
{
	return read_columns(text, columns, line->end) ?:
	       line_cache_add_columns(&text->events.cache, &text->reader->sleepers, line->at, columns, is_padded);
}

static int read_loose(struct text *text, const struct line *line)
{
	struct columns columns = {};

	/* perf's columns for a task that has exited, ":-1  -1 [000]", look like ftrace's. */
	if (starts_with(line->at, ":-1 ") || !columns_parse_loose(span_between(line->at, line->end), &columns))
		return NOT_MINE;
	/* Columns behind a prefix that is not known seldom come again. */
	return columns.comm.at == line->at ? learn_columns(text, line, &columns, false) :
					     read_columns(text, &columns, line->end);
}

/* With nocontext-info, or in the kernel's log with tp_printk, an event has no columns. */
static int read_bare_event(struct text *text, const struct line *line)
{
	const struct context context = { .origin = { .pid = NO_PID, .cpu = NO_CPU } };
	const char *p = line->at, *stop = skip_name(p);

	if (text->has_columns ||
	    !(starts_with(p, "<stack trace>") || starts_with(p, "<user stack trace>") ||
	      (stop > p && (take(&stop, " <-") ? *stop != ' ' :
			    take(&stop, ": ") && (strchr(stop, '=') || strstr(stop, "+0x"))))))
		return NOT_MINE;
	return end_stack(text) ?: text_events_read(&text->events, &context, p, line->end);
}

/* A frame behind a prefix that log_prefix.c does not know, or one of perf's with no tab. */
static int read_other_frame(struct text *text, const struct line *line)
{
	const char *p = text->events.in_stack ? strstr(line->at, " => ") : NULL;
	int err;

	if (p && span_end(symbol_at(p + strlen(" => "), line->end)) == line->end)
		return text_events_read_frame(&text->events, p + strlen(" => "), line->end);
	if (!text->sample.is_open)
		return NOT_MINE;
	err = perf_script_read_frame(&text->sample, text->reader, line->at, line->end);
	return err == -EBADMSG ? NOT_MINE : err;
}

static int read_hist(struct text *text, const struct line *line)
{
	int err = 0;

	if (!hist_has_line(&text->hist, line->at, line->end))
		return NOT_MINE;
	if (*line->at == '{') {
		err = end_stack(text);
		text->hist.line = line->number;
		text->events.in_stack = true;
	}
	return err ?: hist_read_line(&text->hist, text->reader, line->at, line->end);
}

static int read_comment(struct text *text, const struct line *line)
{
	if (starts_with(line->at, "# tracer: function_graph"))
		text->graph.is_announced = true;
	hist_read_comment(&text->hist, line->at);
	return notices_read_comment(text->reader, line->at) ?:
	       snapshot_read_comment(text->reader, line->at, line->end);
}

/* Tries each layout on a line that has no indent left. */
static int try_layouts(struct text *text, const struct line *line)
{
	static const layout_fn layouts[] = { read_loose, read_hist, read_graph, read_sample, read_pstore };
	int err;

	/* function_graph marks a long duration with "#". */
	if (*line->at == '#' && !starts_with(line->at + strcspn(line->at, "u"), "us |"))
		return end_stack(text) ?: read_comment(text, line);
	if (snapshot_is_row(line->at))
		return end_stack(text) ?: snapshot_read_row(text->reader, line->at, line->end);

	for (size_t i = 0; i < ARRAY_SIZE(layouts); i++) {
		err = layouts[i](text, line);
		if (err != NOT_MINE) {
			text->layout = text->in_log ? NULL : layouts[i];
			return err;
		}
	}
	err = read_other_frame(text, line);
	return err == NOT_MINE ? read_bare_event(text, line) : err;
}

static int read_other_line(struct text *text, const struct line *whole)
{
	struct line line = *whole;
	const char *p = line.at + strspn(line.at, " \t");
	int err;

	if (take(&p, "=>"))
		return text_events_read_frame(&text->events, p, line.end);
	if (p == line.end)
		return 0;

	line.at = (char *)p;
	err = try_layouts(text, &line);
	if (err != NOT_MINE)
		return err;

	err = notices_read(text->reader, p);
	if (err == -EBADMSG && !text->advice)
		text->advice = strangers_advise_on_line(whole->at);
	/* In a log, other messages can come between the frames of a stack. */
	if (err == -EBADMSG && text->in_log && !strstr(p, "=>") && !strstr(p, "<stack"))
		return err;
	return end_stack(text) ?: err;
}

/* Tries the held lines and @line as one event, whose task's name has newlines. */
static int read_joined(struct text *text, const struct line *line)
{
	char *joined = held_lines_join(&text->held, line), *end;
	struct columns columns = {};
	int err = NOT_MINE;

	if (!joined)
		return -ENOMEM;
	end = joined + text->held.len + (line->end - line->at);
	if (columns_parse_padded(span_between(joined, end), &columns)) {
		text->held = (struct held_lines){};
		text->reader->cut_at = line->unended ? end : NULL;
		err = read_columns(text, &columns, end);
	}
	free(joined);
	return err;
}

/* If the columns are padded as the kernel pads them, reads the event and remembers the columns. */
static inline int read_padded(struct text *text, const struct line *line)
{
	struct columns columns = {};

	if (!columns_parse_padded(span_between(line->at, line->end), &columns))
		return NOT_MINE;
	held_lines_drop(&text->held, text->reader);
	return learn_columns(text, line, &columns, true);
}

/* The two kinds of line that most traces are made of: a frame, and an event with cached columns. */
static __always_inline int read_usual(struct text *text, const struct line *line)
{
	struct columns columns;

	if (text->held.len)
		return NOT_MINE;
	if (text->events.in_stack) {
		const char *p = line->at + (*line->at == ' ');

		if (text->sample.is_open && *p == '\t')
			return perf_script_read_frame(&text->sample, text->reader, p, line->end);
		if (text->hist.slot || text->sample.is_open)
			return NOT_MINE;
		/* A task's name can begin like a frame. */
		if (take(&p, "=> ") && !columns_parse_padded(span_between(line->at, line->end), &columns))
			return text_events_read_frame(&text->events, p, line->end);
	}
	if (!line_cache_find_columns(&text->events.cache, span_between(line->at, line->end), &columns))
		return NOT_MINE;
	return text_events_read(&text->events, &columns.context, columns.event, line->end);
}

/* Reads what follows a log's prefix. */
static int read_unprefixed(struct text *text, const struct line *line)
{
	int err = read_usual(text, line);

	err = err == NOT_MINE ? read_padded(text, line) : err;
	return err == NOT_MINE ? read_other_line(text, line) : err;
}

static __noinline int read_logged(struct text *text, const struct line *whole)
{
	struct line line = *whole;
	int err = 0;

	line.at = (char *)log_prefix_skip(whole->at);
	text->in_log = line.at != whole->at;
	if (!text->in_log)
		return NOT_MINE;

	held_lines_drop(&text->held, text->reader);
	/* /dev/kmsg has a whole stack in one record, with its newlines escaped. */
	while (!err && is_digit(*whole->at) && (line.end = strstr(line.at, KMSG_NEWLINE " => "))) {
		*line.end = '\0';
		err = read_unprefixed(text, &line);
		line.at = line.end + strlen(KMSG_NEWLINE);
	}
	line.end = whole->end;
	return err ?: read_unprefixed(text, &line);
}

/* A file seldom changes its layout, so this saves trying the others. */
static int read_as_last(struct text *text, const struct line *whole)
{
	struct line line = *whole;

	line.at = (char *)skip_spaces(whole->at);
	if (!text->layout || text->held.len || *line.at == '#' || !*line.at)
		return NOT_MINE;
	return text->layout(text, &line);
}

static __noinline int parse_line(struct text *text, const struct line *line)
{
	int err;

	if (line->at == line->end && !line->spaces && !text->held.len)
		return 0;
	err = text->held.len ? read_joined(text, line) : NOT_MINE;
	/* A task's name can look like a prefix, and a prefix with a short name like a padded name. */
	if (err == NOT_MINE && (*line->at == ' ' || text->layout))
		err = read_padded(text, line);
	err = err == NOT_MINE ? read_as_last(text, line) : err;
	err = err == NOT_MINE ? read_logged(text, line) : err;
	err = err == NOT_MINE ? read_padded(text, line) : err;
	if (err != NOT_MINE)
		return err;

	err = read_other_line(text, line);
	if ((err == -EBADMSG || (line->at == line->end && line->spaces)) && held_lines_add(&text->held, line))
		return 0;
	held_lines_drop(&text->held, text->reader);
	return err == -EBADMSG && held_lines_add(&text->held, line) ? 0 : err;
}

static __flatten __noinline int read_lines(struct text *text, struct stream *stream)
{
	struct reader *reader = text->reader;
	struct line line;
	int err;

	while ((err = stream_line(stream, &line)) > 0) {
		reader->cut_at = line.unended ? line.end : NULL;
		reader->result->cut = line.unended;

		err = text->in_log ? read_logged(text, &line) : read_usual(text, &line);
		if (err == NOT_MINE)
			err = parse_line(text, &line);
		if (err == -EBADMSG || err == -ENODATA)
			reader_unread(reader, line.number);
		else if (err)
			break;
	}
	reader->cut_at = NULL;
	held_lines_drop(&text->held, reader);
	return err ?: end_stack(text);
}

int text_read(struct reader *reader, struct stream *stream)
{
	struct text text = {
		.reader = reader,
		.events.reader = reader,
		.events.caches_heads = !reader->needs_frames && !*reader->options->caller_fields,
	};
	int err = stream_begin_text(stream) ?: read_lines(&text, stream);

	if (!reader->events && text.advice)
		reader->result->barren = text.advice;
	line_cache_free(&text.events.cache);
	graph_free(&text.graph);
	return err;
}
