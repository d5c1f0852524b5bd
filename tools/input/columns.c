// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>

#include "input/columns.h"

#define COMM_WIDTH		16
#define LATENCY_COMM_WIDTH	8
#define MAX_PREFIX		256	/* bytes before the pid */
#define MAX_SECONDS		(INT64_MAX / NSEC_PER_SEC - 1)

static bool take_int(const char **p, int *value, u64 limit)
{
	u64 n;

	if (!take_decimal(p, &n) || n >= limit)
		return false;
	*value = (int)n;
	return true;
}

static const char *take_flags(const char *p, enum irq_context *irq)
{
	static const u8 irq_of[256] = {
		['s'] = IN_SOFTIRQ, ['h'] = IN_HARDIRQ, ['H'] = IN_HARDIRQ,
		['z'] = IN_NMI, ['Z'] = IN_NMI,
	};
	u8 found = IN_TASK;

	for (; *p > ' '; p++)
		found |= irq_of[(u8)*p];
	*irq = found;
	return p;
}

/* "27.777026:", "83991921749:" or "39070us*:" */
static bool take_time(const char **cursor, struct origin *origin)
{
	const char *p = *cursor;
	u64 n;

	if (!take_decimal(&p, &n))
		return false;

	origin->clock = CLOCK_NS;
	if (take(&p, ".")) {
		if (n > MAX_SECONDS)
			return false;
		origin->time = (s64)n * NSEC_PER_SEC + take_fraction(&p);
	} else if (take(&p, "us")) {
		if (n > INT64_MAX / NSEC_PER_USEC)
			return false;
		origin->time = (s64)n * NSEC_PER_USEC;
		p += *p && *p != ':';
	} else {
		origin->clock = CLOCK_TICKS;
		origin->time = (s64)(n & INT64_MAX);
	}
	*cursor = p;
	return take(cursor, ":");
}

/* Everything after the dash that ends the task's name. */
static bool parse_after_dash(const char *p, struct columns *columns)
{
	struct context *context = &columns->context;
	bool bracket;

	if (!take_int(&p, &context->origin.pid, INT_MAX))
		return false;
	p = skip_spaces(p);

	if (take(&p, "(")) {
		while (*p == ' ' || *p == '-' || is_digit(*p))
			p++;
		if (!take(&p, ")"))
			return false;
		p = skip_spaces(p);
	}

	bracket = take(&p, "[");
	if (!take_int(&p, &context->origin.cpu, MAX_CPUS) || bracket != take(&p, "]"))
		return false;
	if (bracket)
		p = skip_spaces(p);

	/* The first flag is never a digit. */
	context->irq = IN_TASK;
	if (!is_digit(*p))
		p = skip_spaces(take_flags(p, &context->irq));
	if (!take_time(&p, &context->origin))
		return false;

	p = skip_spaces(p);
	if (*p == '(' && (p[1] == '+' || p[1] == '-'))	/* trace-cmd report --ts-diff */
		p = skip_spaces(strchrnul(p, ' '));
	columns->event = p;
	return true;
}

static bool parse_verbose(const char *p, struct columns *columns)
{
	struct origin *origin = &columns->context.origin;
	u64 flags, skipped, time;
	const char *end;
	int n;

	p = skip_spaces(p);
	if (!take_int(&p, &origin->pid, INT_MAX))
		return false;
	p = skip_spaces(p);
	if (!take_int(&p, &origin->cpu, MAX_CPUS) || !take(&p, " ") || !take_decimal(&p, &flags))
		return false;
	for (n = 0; n < 2; n++)
		if (!take(&p, " ") || !take_hex(&p, &skipped))
			return false;
	if (!take(&p, " [") || !take_hex(&p, &time) || !take(&p, "] "))
		return false;
	end = strstr(p, "): ");
	if (!end)
		return false;

	origin->clock = end[-1] == 's' ? CLOCK_NS : CLOCK_TICKS;
	origin->time = (s64)((origin->clock == CLOCK_NS ? time * NSEC_PER_USEC : time) & INT64_MAX);
	columns->context.irq = irq_context_of(flags);
	columns->event = end + strlen("): ");
	return true;
}

static bool set_comm(struct columns *columns, const char *start, const char *end)
{
	while (start < end && *start == ' ')
		start++;
	columns->comm = span_between(start, end);
	return true;
}

bool columns_parse_padded(struct span line, struct columns *columns)
{
	const char *wide = line.at + COMM_WIDTH, *narrow = line.at + LATENCY_COMM_WIDTH;

	if (line.len <= COMM_WIDTH)
		return false;
	if (*wide == '-' && parse_after_dash(wide + 1, columns))
		return set_comm(columns, line.at, wide);
	if (*narrow == '-' && parse_after_dash(narrow + 1, columns))
		return set_comm(columns, line.at, narrow);
	return *wide == ' ' && parse_verbose(wide, columns) && set_comm(columns, line.at, wide);
}

/* Drops the "instance: " of trace-cmd, or the "[  12.345678] " of a console log. */
static const char *skip_prefix(const char *start, const char *dash)
{
	for (const char *p = dash - LATENCY_COMM_WIDTH - 1; dash - start >= COMM_WIDTH && p > start;
	     p--)
		if (*p == ' ' && (p[-1] == ']' || (p[-1] == ':' && dash - p >= COMM_WIDTH)))
			return p;
	return start;
}

bool columns_parse_loose(struct span line, struct columns *columns)
{
	const char *end = line.at + MIN(line.len, MAX_PREFIX), *dash = line.at;

	for (; (dash = memchr(dash, '-', end - dash)); dash++)
		if (parse_after_dash(dash + 1, columns))
			return set_comm(columns, skip_prefix(line.at, dash), dash);
	return false;
}
