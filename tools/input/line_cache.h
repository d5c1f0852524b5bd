/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Traces repeat themselves, and looking text up is cheaper than parsing it. So
 * two parts of a line are remembered with what they were found to mean: the
 * columns before the timestamp, and the head of an event if that names its caller:
 *
 *   kmalloc: call_site=f+0x26/0x1c0
 *   traced <-f
 *   left: (f+0x26/0x1c0 <- traced)
 *   entered: (traced+0x4/0x90) caller=f+0x26/0x1c0
 *   bprint: traced+0x1c/0x90 <- f+0x26/0x1c0
 */
#ifndef WHOCALLED_INPUT_LINE_CACHE_H
#define WHOCALLED_INPUT_LINE_CACHE_H

#include "input/columns.h"
#include "input/sleepers.h"
#include "util/map_cache.h"

struct line_cache {
	struct map prefixes, heads;
	struct map_cache recent_prefixes, recent_heads;
	size_t prefix_len;	/* of the prefix that was parsed last */
	bool is_ragged;		/* some task's name was not padded, so prefixes differ in length */
	size_t bracket_to_time;	/* in that case, how far the timestamp is from the CPU's "]" */
	struct second second;
};

struct prefix {
	struct context context;
	struct task **name;	/* from sleepers_place() */
	char text[];
};

struct head {
	struct event *event;
	struct site *caller;
	struct site *point;
	enum stack_start stack_start;
	bool is_probe;
	u32 fields_at;		/* where the event's fields begin in the text; 0 for the function tracer */
	char text[];
};

static inline bool line_cache_find_columns(struct line_cache *cache, struct span line,
					   struct columns *columns)
{
	const char *end = span_end(line);
	size_t len = cache->prefix_len;
	const struct prefix *prefix;

	if (cache->is_ragged)
		len = scan_until(line.at, end, "]") - line.at + cache->bracket_to_time;
	if (len >= line.len)
		return false;
	prefix = map_cache_find(&cache->recent_prefixes, &cache->prefixes, (struct span){ line.at, len },
				offsetof(struct prefix, text));
	if (!prefix)
		return false;
	columns->context = prefix->context;
	columns->time = line.at + len;
	if (!columns_parse_time(columns, end, &cache->second))
		return false;
	*prefix->name = prefix->context.origin.task;
	return true;
}

/* A word, and any module after it. */
static inline const char *line_cache_skip_word(const char *p, const char *end)
{
	p = scan_until(p + 1, end, " ");
	return starts_with(p, " [") ? scan_until(p + 1, end, " ") : p;
}

/* The part of an event that may settle its caller. Its len is 0 if there is none. */
static inline struct span line_cache_head_of(const char *event, const char *end)
{
	const char *p = scan_until(event, end, " ");

	if (starts_with(p, " call") || starts_with(p, " <-"))
		return span_between(event, line_cache_skip_word(p, end));
	p = skip_spaces(p);
	if (*p == '(') {
		p = scan_until(p, end, ")");
		p += p < end;
		return span_between(event, starts_with(p, " call") ? line_cache_skip_word(p, end) : p);
	}
	/* Arrows give the caller only if no field does, so all of such a message counts. */
	p = p < end ? line_cache_skip_word(p, end) : p;
	return starts_with(p, " <- ") ? span_between(event, end) : (struct span){};
}

static inline const struct head *line_cache_find_head(struct line_cache *cache, struct span words)
{
	return map_cache_find(&cache->recent_heads, &cache->heads, words, offsetof(struct head, text));
}

/* @is_padded says whether the task's name had the kernel's width. */
int line_cache_add_columns(struct line_cache *cache, struct sleepers *sleepers, const char *line,
			   const struct columns *columns, bool is_padded);

/* Caches @head, but only if it is where parsing found the caller in @slot. */
int line_cache_add_head(struct line_cache *cache, struct span head, size_t fields_at, const struct slot *slot);

void line_cache_free(struct line_cache *cache);

#endif /* WHOCALLED_INPUT_LINE_CACHE_H */
