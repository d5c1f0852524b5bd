// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/line_cache.h"

/* A cache is emptied when it reaches its limit, so that memory does not grow with the trace. */
#define MAX_PREFIXES	256
#define MAX_HEADS	32768

int line_cache_add_columns(struct line_cache *cache, const char *line, const struct columns *columns)
{
	struct prefix *prefix;

	if (!columns->time)
		return 0;
	if (map_count(&cache->prefixes) == MAX_PREFIXES)
		map_free(&cache->prefixes);

	cache->prefix_len = columns->time - line;
	prefix = map_intern(&cache->prefixes, struct prefix, text, line, cache->prefix_len);
	if (!prefix)
		return -ENOMEM;
	prefix->context = columns->context;
	return 0;
}

int line_cache_add_head(struct line_cache *cache, struct span text, const struct slot *slot)
{
	struct site *caller = slot->record.origin.caller;
	size_t len = caller ? strlen(caller->text) : 0;
	struct head *head;

	if (!caller || !slot->record.event || len >= text.len || memcmp(span_end(text) - len, caller->text, len) ||
	    is_name_char(text.at[text.len - len - 1]))
		return 0;
	if (map_count(&cache->heads) == MAX_HEADS)
		map_free(&cache->heads);

	head = map_intern(&cache->heads, struct head, text, text.at, text.len);
	if (!head)
		return -ENOMEM;
	head->event = slot->record.event;
	head->caller = caller;
	head->point = slot->point;
	return 0;
}

void line_cache_free(struct line_cache *cache)
{
	map_free(&cache->prefixes);
	map_free(&cache->heads);
}
