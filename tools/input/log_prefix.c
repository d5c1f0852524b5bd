// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/log_prefix.h"
#include "util/span.h"

#define MAX_DATE_BYTES	32	/* before the hour */
#define MAX_STAMP_BYTES	48
#define EPOCH_DIGITS	10

/* Each skip_*() function returns the end of its part, or NULL if @p does not begin with one. */

/* "[  812.400100]", "[  T123]", "[Mon Jan  4 10:00:00 2027]" or "<4>" */
static const char *skip_brackets(const char *p)
{
	const char *close;

	if (*p == '<') {
		close = p + 1 + strspn(p + 1, DIGITS);
		return close > p + 1 && *close == '>' ? close + 1 : NULL;
	}
	close = strchrnul(p, ']');
	if (!*close || close - p > MAX_STAMP_BYTES)
		return NULL;
	while (p < close && !is_digit(*p))
		p++;
	return p < close ? close + 1 : NULL;
}

/* Any date, and then "10:00:00" with any fraction and zone joined to it. */
static const char *skip_date(const char *p)
{
	const char *colon = p + strcspn(p, ":=|(){}/\t");

	if (*colon != ':' || colon - p < 2 || colon - p > MAX_DATE_BYTES ||
	    strspn(colon - 2, DIGITS) != 2 || strspn(colon + 1, DIGITS) != 2 || colon[3] != ':' ||
	    strspn(colon + 4, DIGITS) != 2)
		return NULL;
	return strchrnul(colon, ' ');
}

/* Seconds since 1970, with a fraction. function_graph's own times have a bar after them. */
static const char *skip_epoch(const char *p)
{
	if (strspn(p, DIGITS) != EPOCH_DIGITS || p[EPOCH_DIGITS] != '.')
		return NULL;
	p = strchrnul(p, ' ');
	return starts_with(p, " |") ? NULL : p;
}

/* "4,1017,812400100,-;" */
static const char *skip_kmsg(const char *p)
{
	u64 n;

	for (int i = 0; i < 3; i++)
		if (!take_decimal(&p, &n) || !take(&p, ","))
			return NULL;
	p += strcspn(p, "; ");
	return *p == ';' ? p + 1 : NULL;
}

/* "kern  :warn  :" */
static const char *skip_facility(const char *p)
{
	return take(&p, "kern  :") && strcspn(p, ":") == strlen("notice") ? strchr(p, ':') + 1 : NULL;
}

/* "host kernel:", "kernel:" or "host cat[123]:", after up to two words for a zone and a host. */
static const char *skip_sender(const char *p)
{
	for (int i = 0; i < 3; i++) {
		struct span word = { p, strcspn(p, " ") };

		p = span_end(word);
		if (span_is(word, "kernel:") || (word.len > 2 && starts_with(p - 2, "]:")))
			return p;
		if (!word.len || p[-1] == ':' || !take(&p, " "))
			break;
	}
	return NULL;
}

/* "0  0 W TAG   :" */
static const char *skip_logcat(const char *p)
{
	u64 id;

	for (int i = 0; i < 2; i++) {
		if (!take_decimal(&p, &id) || *p != ' ')
			return NULL;
		p = skip_spaces(p);
	}
	p = *p && p[1] == ' ' ? strchr(p, ':') : NULL;
	return p ? p + 1 : NULL;
}

static const char *skip_part(const char *start, bool is_first)
{
	const char *p = skip_spaces(start);

	if (*p == '>')
		return p + 1;
	if (is_digit(*p))
		return skip_epoch(p) ?: skip_kmsg(p) ?: (is_first ? NULL : skip_logcat(p)) ?: skip_date(p);
	if (*p == '[' || *p == '<')
		return skip_brackets(p);
	/* After a prefix, an indented word is the trace's own. */
	if (p > start && !is_first)
		return NULL;
	return skip_facility(p) ?: (is_first ? NULL : skip_sender(p)) ?: skip_date(p);
}

const char *log_prefix_skip(const char *line)
{
	const char *rest = line, *end;

	while ((end = skip_part(rest, rest == line)))
		rest = end + (*end == ' ');
	return rest;
}
