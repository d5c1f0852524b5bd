// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>

#include "input/graph.h"

#define MAX_COLUMN_BYTES 32

struct running {
	int cpu, pid;
	struct task *task;
};

static struct span trimmed(const char *start, const char *end)
{
	start = skip_spaces(start);
	return span_trim_end(span_between(start, MAX(start, end)));
}

/* "worker-231" */
static bool parse_task(struct span text, struct columns *columns)
{
	const char *dash = memrchr(text.at, '-', text.len), *p = dash ? dash + 1 : "";
	int pid;

	if (!columns_take_int(&p, &pid, INT_MAX) || p != span_end(text))
		return false;
	columns->comm = span_between(text.at, dash);
	columns->context.origin.pid = pid;
	return true;
}

/* @text is what came before a bar. */
static bool parse_column(struct span text, struct columns *columns)
{
	struct origin timed = columns->context.origin;
	const char *p = text.at;

	if (span_starts(text, "/*"))
		return false;
	/* A duration or a relative time, or a blank or an interrupt's arrow in a duration's place. */
	if (!text.len || span_has(text, "=====") || (text.len > 3 && starts_with(span_end(text) - 3, " us")))
		return true;
	if (columns_take_time(&p, &timed) && p == span_end(text)) {
		columns->context.origin = timed;
		return true;
	}
	if (parse_task(text, columns))
		return true;
	return text.len >= 4 && strchr(".dDbX", *text.at) && !span_has(text, " ") &&
	       columns_take_flags(text.at, &columns->context) == span_end(text);
}

/* Returns where the body begins. */
static const char *take_columns(const char *p, const char *end, struct columns *columns)
{
	for (;;) {
		const char *next = skip_spaces(p), *bar = memchr(p, '|', MIN(end - p, MAX_COLUMN_BYTES));
		int cpu;

		if (columns_take_int(&next, &cpu, MAX_CPUS) && take(&next, ")")) {
			columns->context.origin.cpu = cpu;
			p = next;
		} else if (bar && parse_column(trimmed(p, bar), columns)) {
			p = bar + 1;
		} else {
			return skip_spaces(p);
		}
	}
}

/* "f() {" or "f [module](a=1);", and then perhaps a comment. */
static bool is_entry(const char *body, const char *end)
{
	const char *p = skip_name(body);

	if (starts_with(p, " ["))
		p += strcspn(p, "(");
	return p > body && *p == '(' && (end[-1] == '{' || end[-1] == ';' || strstr(p, " /*"));
}

/* trace_printk() and trace_marker print their text alone, with no event's name. */
static bool is_event(const char *text)
{
	const char *p = skip_name(text);

	return p > text && (*p == ':' || starts_with(text, "sys_"));
}

static int parse_comment(const char *text, char **end, struct columns *columns)
{
	if (*end - text >= 2 && starts_with(*end - 2, "*/")) {
		*end = (char *)span_end(trimmed(text, *end - 2));
		**end = '\0';
	}
	columns->event = text;
	return is_event(text) ? GRAPH_EVENT : GRAPH_MESSAGE;
}

/* Names the line's task. If @is_switch, its CPU runs that task from now on. */
static int find_task(struct graph *graph, struct reader *reader, struct columns *columns,
		     bool is_switch)
{
	struct origin *origin = &columns->context.origin;
	struct running *running;

	if (origin->pid == NO_PID) {
		running = map_find(&graph->running, &origin->cpu, sizeof(origin->cpu));
		origin->task = running ? running->task : NULL;
		origin->pid = running ? running->pid : NO_PID;
		return 0;
	}
	origin->task = names_task(&reader->report->names, columns->comm);
	if (!origin->task || !is_switch)
		return origin->task ? 0 : -ENOMEM;

	running = map_intern(&graph->running, struct running, cpu, &origin->cpu, sizeof(origin->cpu));
	if (!running)
		return -ENOMEM;
	running->task = origin->task;
	running->pid = origin->pid;
	return 0;
}

int graph_parse(struct graph *graph, struct reader *reader, const char *p, char **end,
		struct columns *columns)
{
	const char *body, *arrow;

	*columns = (struct columns){ .context.origin = { .pid = NO_PID, .cpu = NO_CPU } };
	body = take_columns(p, *end, columns);
	if (body == p && !graph->is_announced)
		return GRAPH_NOT;

	columns->event = body;
	if (take(&body, "/*"))
		return find_task(graph, reader, columns, false) ?: parse_comment(skip_spaces(body), end, columns);
	if (is_entry(body, *end))
		return find_task(graph, reader, columns, false) ?: GRAPH_FUNCTION;
	if (!*body || *body == '}' || starts_with(body, "(Overruns") || strstr(body, "====="))
		return GRAPH_NOTHING;

	/* "sh-10  =>  cat-11" */
	arrow = strstr(body, " => ");
	if (!arrow || columns->context.origin.cpu == NO_CPU ||
	    !parse_task(trimmed(arrow + strlen(" => "), *end), columns))
		return GRAPH_NOT;
	return find_task(graph, reader, columns, true) ?: GRAPH_NOTHING;
}

void graph_free(struct graph *graph)
{
	map_free(&graph->running);
}
