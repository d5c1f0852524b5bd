// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "input/line_cache.h"
#include "input/payload.h"
#include "input/snapshot.h"
#include "input/text.h"

#define TASK_COMM_LEN 16

struct text {
	struct reader *reader;
	struct line_cache cache;
	bool caches_heads;	/* only callers are wanted, so line_cache.h may skip parsing */
	bool in_stack;		/* reading the frames of a kernel or user stack */
	bool has_columns;
	bool has_overrun;	/* the overwritten events have been counted as lost */

	/*
	 * A task's name can contain newlines, so hold short lines back until the next shows
	 * what they are.
	 */
	char held[TASK_COMM_LEN + 1];
	size_t held_len;
	s64 held_from, held_lines;
};

static int end_stack(struct text *text)
{
	text->in_stack = false;
	return join_end_stack(text->reader);
}

static int begin_stack(struct text *text, const struct context *context, bool kernel)
{
	text->in_stack = true;
	return kernel ? join_begin_stack(text->reader, context) : 0;
}

/* Tells the function tracer's "f <-g" from an event's "name:" and trace_printk()'s "f+0x1/0x2:". */
static bool is_function_line(const char *after_name)
{
	if (*after_name == ':' ||
	    (*after_name == '+' && memchr(after_name, ':', strcspn(after_name, "<"))))
		return false;
	return !*after_name || starts_with(after_name, " <-") || strstr(after_name, " <-");
}

static int parse_event(struct text *text, const struct context *context, const char *p, char *end,
		       struct span head)
{
	const char *stop = p + strcspn(p, ": +(");
	struct reader *reader = text->reader;
	const struct kind *kind = NULL;
	struct slot *slot;
	int err;

	if (starts_with(p, "<stack trace") || starts_with(p, "<user stack trace"))
		return begin_stack(text, context, p[1] == 's');

	if (!is_function_line(stop)) {
		kind = payload_kind(reader, span_between(p, stop));
		if (!kind)
			return -ENOMEM;
		if (kind->type == KIND_STACK || kind->type == KIND_USER_STACK)
			return begin_stack(text, context, kind->type == KIND_STACK);
		if (kind->type == KIND_TRACK)
			return 0;
		p = skip_spaces(stop + (*stop == ':'));
	}

	err = join_begin_event(reader, context, &slot);
	if (err)
		return err;
	err = kind ? payload_read(reader, slot, kind, (char *)p, end) :
		     payload_read_function(reader, slot, p, end);
	if (err)
		slot->record.event = NULL;
	else if (head.len && !slot->record.tally.flags)
		err = line_cache_add_head(&text->cache, head, slot);
	return err;
}

static inline int read_event(struct text *text, const struct context *context, const char *p,
			     char *end)
{
	struct span words = text->caches_heads ? line_cache_head_of(p, end) : (struct span){};
	const struct head *head = words.len ? map_find(&text->cache.heads, p, words.len) : NULL;
	int err = text->in_stack ? end_stack(text) : 0;
	struct slot *slot;

	if (err || !head)
		return err ?: parse_event(text, context, p, end, words);

	err = join_begin_event(text->reader, context, &slot);
	if (err)
		return err;
	slot->record.event = head->event;
	slot->record.origin.caller = head->caller;
	slot->point = head->point;
	return 0;
}

static int read_columns(struct text *text, struct columns *columns, char *end)
{
	columns->context.origin.task = names_task(&text->reader->report->names, columns->comm);
	if (!columns->context.origin.task)
		return -ENOMEM;
	text->has_columns = true;
	return read_event(text, &columns->context, columns->event, end);
}

/* " => name+0x1/0x2 [module] <address>", or trace-cmd's "=> name (address)" */
static int read_frame(struct text *text, const char *p, const char *end)
{
	struct reader *reader = text->reader;
	struct span symbol;
	struct site *site;
	int err;

	if (!text->in_stack)
		return -EBADMSG;
	if (!join_wants_frames(reader))
		return 0;

	p = skip_spaces(p);
	p += *p == '<';
	symbol = *p == '[' ? span_between(p, strchrnul(p, ']') + !!strchr(p, ']')) :
			     payload_symbol(p, end);
	symbol.len -= symbol.len && span_end(symbol)[-1] == '>';
	/* Before 5.2 a stack ended with ULONG_MAX. */
	if (span_is(symbol, "0xffffffffffffffff"))
		return 0;

	err = symbol.len ? reader_site(reader, symbol, &site) : -EBADMSG;
	if (err == -ENOMEM)
		return err;
	return join_add_frame(reader, err ? names_unknown(&reader->report->names) : site) ?: err;
}

/* "CPU:1 [LOST 12 EVENTS]", or trace-cmd's "CPU:1 [12 EVENTS DROPPED]"; both may lack the number. */
static int read_lost(struct reader *reader, const char *p)
{
	u64 cpu, count = 0;
	bool counted;

	if (!take_decimal(&p, &cpu) || !take(&p, " ["))
		return -EBADMSG;
	take(&p, "LOST ");
	counted = take_decimal(&p, &count) && take(&p, " ");
	if (!take(&p, "EVENTS"))
		return -EBADMSG;
	return reader_lost(reader, cpu, counted ? (s64)(count & INT64_MAX) : -1);
}

/* The header says how many events the buffer holds, and how many were written to it. */
static int read_comment(struct text *text, const struct line *line)
{
	struct reader *reader = text->reader;
	const char *p = line->at;
	u64 kept, written;

	if (starts_with(p, "# tracer: function_graph"))
		reader->result->barren = "the function_graph tracer prints no callers; use: echo function > current_tracer";

	if (strstr(p, "\r#") || strstr(p, "\rprobe=") || strstr(p, "\rwatch="))
		reader->result->barren = "its lines end with CR alone; pipe it through: tr '\\r' '\\n'";

	/* The kernel prints this only if events were overwritten, and the header may have been cut off. */
	if (starts_with(p, "##### CPU ") && strstr(p, " buffer started ") && !text->has_overrun) {
		text->has_overrun = true;
		return reader_lost(reader, MAX_CPUS, -1);
	}

	if (take(&p, "# latency: ") && strchr(p, '#'))
		p = strchr(p, '#') + 1;
	else if (!take(&p, "# entries-in-buffer/entries-written: "))
		return snapshot_read_comment(reader, line->at, line->end);

	if (!take_decimal(&p, &kept) || !take(&p, "/") || !take_decimal(&p, &written) || written <= kept)
		return 0;
	text->has_overrun = true;
	return reader_lost(reader, MAX_CPUS, (s64)((written - kept) & INT64_MAX));
}

/* What trace-cmd and atrace print around a trace. */
static bool is_banner(const char *p)
{
	static const char *const banners[] = {
		"cpus=", "version = ", "TRACE:", "capturing trace...",
	};

	for (size_t i = 0; i < ARRAY_SIZE(banners); i++)
		if (starts_with(p, banners[i]))
			return true;
	return starts_with(p, "CPU ") && strstr(p, " is empty");
}

/* With nocontext-info, or in the kernel's log with tp_printk, an event has no columns. */
static int read_bare_event(struct text *text, char *p, char *end)
{
	struct context context = { .origin = { .pid = NO_PID, .cpu = NO_CPU } };
	const char *stop;

	if (*p == '[' && strstr(p, "] "))
		p = strstr(p, "] ") + 2;
	for (stop = p; is_name_char(*stop); stop++)
		;
	if (text->has_columns ||
	    !(starts_with(p, "<stack trace>") || starts_with(p, "<user stack trace>") ||
	      (stop > p && (starts_with(stop, " <-") || (take(&stop, ": ") && strchr(stop, '='))))))
		return -EBADMSG;
	return read_event(text, &context, p, end);
}

/* The raw option prints "PID CPU TIME ...", and the hex option the same in hex. */
static void notice_raw(struct reader *reader, const char *p)
{
	u64 n;

	for (int i = 0; i < 3; i++)
		if (!take_hex(&p, &n) || !take(&p, " "))
			return;
	reader->result->barren = "it was saved with ftrace's raw or hex option, which prints no names; save it again after: echo 0 | tee options/raw options/hex";
}

static int read_other_line(struct text *text, struct line *line)
{
	struct reader *reader = text->reader;
	const char *p = line->at + strspn(line->at, " \t");
	struct columns columns = {};
	int err;

	if (take(&p, "=>"))
		return read_frame(text, p, line->end);
	if (p == line->end)
		return 0;

	err = end_stack(text);
	if (err)
		return err;
	line->at = (char *)p;
	if (*p == '#')
		return read_comment(text, line);
	if (snapshot_is_row(p))
		return snapshot_read_row(reader, line->at, line->end);
	if (columns_parse_loose(span_between(p, line->end), &columns))
		return read_columns(text, &columns, line->end);
	if (is_banner(p))
		return 0;

	p = strstr(p, "CPU:");
	if (p && strstr(p, "EVENTS"))
		return read_lost(reader, p + strlen("CPU:"));
	notice_raw(reader, line->at);
	return read_bare_event(text, line->at, line->end);
}

static void drop_held(struct text *text)
{
	for (; text->held_lines; text->held_lines--)
		reader_unread(text->reader, text->held_from);
	text->held_len = 0;
}

/*
 * Appends a short line to text->held, with its trailing spaces. Returns false if it does not
 * fit.
 */
static bool hold_line(struct text *text, const struct line *line, bool blank)
{
	size_t len = line->end - line->at;

	if (line->unended || text->held_len + len + line->spaces >= TASK_COMM_LEN)
		return false;

	memcpy(text->held + text->held_len, line->at, len);
	memset(text->held + text->held_len + len, ' ', line->spaces);
	text->held_len += len + line->spaces;
	text->held[text->held_len++] = '\n';
	if (!blank && !text->held_lines++)
		text->held_from = line->number;
	return true;
}

/*
 * Tries the held lines and @line as one event, whose task's name has newlines. Returns 1 if
 * they are.
 */
static int read_joined(struct text *text, const struct line *line)
{
	struct span joined = { NULL, text->held_len + (line->end - line->at) };
	char *copy = malloc(joined.len + 1);
	struct columns columns = {};
	int err = 0;

	if (!copy)
		return -ENOMEM;
	memcpy(mempcpy(copy, text->held, text->held_len), line->at, line->end - line->at + 1);
	joined.at = copy;

	if (columns_parse_padded(joined, &columns)) {
		text->held_len = 0;
		text->held_lines = 0;
		text->reader->cut_at = line->unended ? span_end(joined) : NULL;
		err = read_columns(text, &columns, copy + joined.len) ?: 1;
	}
	free(copy);
	return err;
}

static int parse_line(struct text *text, struct line *line)
{
	struct columns columns = {};
	struct line rest = *line;
	int err;

	if (text->held_len) {
		err = read_joined(text, line);
		if (err)
			return MIN(err, 0);
	}
	if (columns_parse_padded(span_between(line->at, line->end), &columns)) {
		drop_held(text);
		return read_columns(text, &columns, line->end) ?:
		       line_cache_add_columns(&text->cache, line->at, &columns);
	}

	err = read_other_line(text, &rest);
	if (line->at == line->end && line->spaces && hold_line(text, line, true))
		return 0;
	if (err == -EBADMSG && hold_line(text, line, false))
		return 0;
	drop_held(text);
	return err == -EBADMSG && hold_line(text, line, false) ? 0 : err;
}

int text_read(struct reader *reader, struct stream *stream)
{
	struct text text = {
		.reader = reader,
		.caches_heads = !reader->needs_frames && !*reader->options->value_fields,
	};
	struct columns columns;
	struct line line;
	int err;

	while ((err = stream_line(stream, &line)) > 0) {
		if (line.number == 1)
			take((const char **)&line.at, "\xef\xbb\xbf");
		reader->cut_at = line.unended ? line.end : NULL;
		reader->result->cut = line.unended;

		if (!text.held_len &&
		    line_cache_find_columns(&text.cache, span_between(line.at, line.end), &columns))
			err = read_event(&text, &columns.context, columns.event, line.end);
		else
			err = parse_line(&text, &line);
		if (err == -EBADMSG || err == -ENODATA)
			reader_unread(reader, line.number);
		else if (err)
			break;
	}
	reader->cut_at = NULL;
	drop_held(&text);
	line_cache_free(&text.cache);
	return err;
}
