// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>

#include "input/columns.h"
#include "util/scan.h"

#define COMM_WIDTH		16
#define LATENCY_COMM_WIDTH	8
#define MAX_PREFIX		256	/* bytes before the pid */
#define MAX_SECONDS		(INT64_MAX / NSEC_PER_SEC - 1)

bool columns_take_int(const char **p, int *value, u64 limit)
{
	u64 n;

	if (!take_decimal(p, &n) || n >= limit)
		return false;
	*value = (int)n;
	return true;
}

const char *columns_take_flags(const char *p, struct context *context)
{
	static const u8 irq_of[256] = {
		['s'] = IN_SOFTIRQ, ['h'] = IN_HARDIRQ, ['H'] = IN_HARDIRQ,
		['z'] = IN_NMI, ['Z'] = IN_NMI,
	};
	u8 found = IN_TASK;

	context->irqs_on = *p == '.' || *p == 'b';
	for (; *p > ' '; p++)
		found |= irq_of[(u8)*p];
	context->irq = found;
	return p;
}

bool columns_take_time(const char **cursor, struct origin *origin)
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
	return true;
}

/* Parses the first six of eight bytes as a decimal number. Returns -1 if they are not all digits. */
static s64 six_digits(const char *p)
{
	const u64 each = 0x0101010101010101;
	u64 digits = (scan_word(p) ^ '0' * each) << 16;

	if ((digits | (digits + 0x06 * each)) & 0xf0 * each)
		return -1;
	digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
	digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
	return (u32)(digits * 10000 + (digits >> 32));
}

/* @p is after the timestamp's colon. */
static bool find_event(struct columns *columns, const char *p)
{
	p = skip_spaces(p);
	if (*p == '(' && (p[1] == '+' || p[1] == '-'))	/* trace-cmd report --ts-diff */
		p = skip_spaces(strchrnul(p, ' '));
	columns->event = p;
	return true;
}

static bool parse_time(struct columns *columns)
{
	const char *p = skip_spaces(columns->time);

	return columns_take_time(&p, &columns->context.origin) && take(&p, ":") && find_event(columns, p);
}

static __noinline bool parse_new_second(struct columns *columns, const char *end, struct second *second)
{
	const char *p = columns->time, *point;
	s64 time;

	if (!parse_time(columns))
		return false;
	point = end - p >= 8 ? memchr(p, '.', MIN(8, columns->event - p)) : NULL;
	time = columns->context.origin.time;
	if (point) {
		second->len = point + 1 - p;
		second->mask = ~0ULL >> 8 * (8 - second->len);
		second->text = scan_word(p) & second->mask;
		second->ns = time - time % NSEC_PER_SEC;
	}
	return true;
}

bool columns_parse_time(struct columns *columns, const char *end, struct second *second)
{
	const char *p = columns->time, *fraction = p + second->len;
	s64 micros;

	if (!second->len || end - p < 16 || (scan_word(p) & second->mask) != second->text || fraction[6] != ':')
		return parse_new_second(columns, end, second);
	micros = six_digits(fraction);
	if (micros < 0)
		return parse_new_second(columns, end, second);
	columns->context.origin.clock = CLOCK_NS;
	columns->context.origin.time = second->ns + micros * NSEC_PER_USEC;
	return find_event(columns, fraction + 7);
}

/* Parses the columns that follow the dash of "task-PID". */
static bool parse_after_dash(const char *p, struct columns *columns)
{
	struct context *context = &columns->context;
	bool bracket;

	if (!columns_take_int(&p, &context->origin.pid, INT_MAX))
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
	if (!columns_take_int(&p, &context->origin.cpu, MAX_CPUS) || bracket != take(&p, "]"))
		return false;

	/* The first flag is never a digit. */
	context->irq = IN_TASK;
	context->irqs_on = false;
	if (!is_digit(*skip_spaces(p)))
		p = columns_take_flags(bracket ? skip_spaces(p) : p, context);
	else if (!bracket)
		return false;
	/* trace-cmd leaves no space before a count of ticks that fills its column. */
	columns->time = p + (*p == ' ');
	return (*p == ' ' || bracket) && parse_time(columns);
}

static bool parse_verbose(const char *p, struct columns *columns)
{
	struct origin *origin = &columns->context.origin;
	u64 flags, skipped, time;
	const char *end;
	int n;

	p = skip_spaces(p);
	if (!columns_take_int(&p, &origin->pid, INT_MAX))
		return false;
	p = skip_spaces(p);
	if (!columns_take_int(&p, &origin->cpu, MAX_CPUS) || !take(&p, " ") || !take_decimal(&p, &flags))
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
	context_set_flags(&columns->context, flags);
	columns->time = NULL;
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

__noinline bool columns_parse_padded(struct span line, struct columns *columns)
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

/*
 * Returns where the task's name begins. If there is more before @dash than a name can have, then
 * the line has a prefix, such as trace-cmd's "instance: ", and the name's padding tells its width.
 */
static const char *find_comm(const char *start, const char *dash, bool is_latency)
{
	int width = is_latency ? LATENCY_COMM_WIDTH : COMM_WIDTH;

	return dash - start >= COMM_WIDTH || (dash - start > width && dash[-width - 1] == ' ') ?
	       dash - width : start;
}

bool columns_parse_loose(struct span line, struct columns *columns)
{
	const char *end = line.at + MIN(line.len, MAX_PREFIX), *dash = line.at;

	for (; (dash = memchr(dash, '-', end - dash)); dash++) {
		if (parse_after_dash(dash + 1, columns)) {
			bool is_latency = !memchr(dash, '[', columns->time - dash);

			return set_comm(columns, find_comm(line.at, dash, is_latency), dash);
		}
	}
	return false;
}

bool columns_parse_pstore(const char *p, struct columns *columns)
{
	u64 n;

	*columns = (struct columns){ .context.origin.pid = NO_PID };
	take(&p, "CPU:");
	if (!columns_take_int(&p, &columns->context.origin.cpu, MAX_CPUS) ||
	    (take(&p, " ts:") && !take_decimal(&p, &n)))
		return false;
	for (int i = 0; i < 2; i++) {
		const char *address = skip_spaces(p);

		p = address;
		if (!take_hex(&p, &n) || p - address < 8 || *p != ' ')
			return false;
	}
	columns->event = skip_spaces(p);
	return strstr(p, " <- ");
}
