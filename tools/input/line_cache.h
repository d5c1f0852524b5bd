/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Traces repeat themselves, and looking text up is cheaper than parsing it. So
 * two parts of a line are remembered with what they were found to mean: the
 * columns before the timestamp, and the event's first two words if they name
 * its caller, as "kmalloc: call_site=f+0x26/0x1c0" and "f <-g" do.
 */
#ifndef WHOCALLED_INPUT_LINE_CACHE_H
#define WHOCALLED_INPUT_LINE_CACHE_H

#include "input/columns.h"

struct line_cache {
	struct map prefixes, heads;
	size_t prefix_len;	/* length of the prefix that was parsed last */
};

struct prefix {
	struct context context;
	char text[];
};

struct head {
	struct event *event;
	struct site *caller;
	struct site *point;
	char text[];
};

static inline bool line_cache_find_columns(const struct line_cache *cache, struct span line,
					   struct columns *columns)
{
	const struct prefix *prefix = NULL;

	if (cache->prefix_len < line.len)
		prefix = map_find(&cache->prefixes, line.at, cache->prefix_len);
	if (!prefix)
		return false;
	columns->context = prefix->context;
	columns->time = line.at + cache->prefix_len;
	return columns_parse_time(columns, span_end(line));
}

/* The first two words and any module after them. Its len is 0 if they cannot name a caller. */
static inline struct span line_cache_head_of(const char *event, const char *end)
{
	const char *p = memchr(event, ' ', end - event);

	if (!p || !(starts_with(p, " call") || starts_with(p, " <-")))
		return (struct span){};
	p = memchr(p + 1, ' ', end - p - 1) ?: end;
	if (starts_with(p, " ["))
		p = memchr(p + 1, ' ', end - p - 1) ?: end;
	return span_between(event, p);
}

int line_cache_add_columns(struct line_cache *cache, const char *line, const struct columns *columns);

/* Caches @head, but only if it ends with the caller that parsing put in @slot. */
int line_cache_add_head(struct line_cache *cache, struct span head, const struct slot *slot);

void line_cache_free(struct line_cache *cache);

#endif /* WHOCALLED_INPUT_LINE_CACHE_H */
