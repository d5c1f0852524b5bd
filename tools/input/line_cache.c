// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/line_cache.h"

/* A cache is emptied when it reaches its limit, so that memory does not grow with the trace. */
#define MAX_PREFIXES	1024
#define MAX_HEADS	32768

static void make_room(struct map *map, struct map_cache *recent, size_t limit)
{
	if (map_count(map) < limit)
		return;
	map_free(map);
	memset(recent, 0, sizeof(*recent));
}

int line_cache_add_columns(struct line_cache *cache, struct sleepers *sleepers, const char *line,
			   const struct columns *columns, bool is_padded)
{
	const struct origin *origin = &columns->context.origin;
	struct task **name = sleepers_place(sleepers, origin->pid, origin->task);
	struct prefix *prefix;
	const char *bracket;

	if (!columns->time)
		return 0;
	make_room(&cache->prefixes, &cache->recent_prefixes, MAX_PREFIXES);

	cache->prefix_len = columns->time - line;
	bracket = memrchr(line, ']', cache->prefix_len);
	cache->is_ragged = bracket && (cache->is_ragged || !is_padded);
	cache->bracket_to_time = bracket ? columns->time - bracket : 0;
	prefix = name ? map_intern(&cache->prefixes, struct prefix, text, line, cache->prefix_len) : NULL;
	if (!prefix)
		return -ENOMEM;
	prefix->context = columns->context;
	prefix->name = name;
	return 0;
}

static bool names_caller(struct span text, const struct slot *slot)
{
	const char *caller = slot->record.origin.caller->text;
	size_t len = strlen(caller);

	if (span_end(text)[-1] == ')')
		return slot->point && span_has(text, " <- ");
	/* If the name comes again, as in "callee=f caller=f", it may be that field which gave it. */
	return len < text.len && !memcmp(span_end(text) - len, caller, len) &&
	       !is_name_char(text.at[text.len - len - 1]) && !strstr(span_end(text), caller);
}

int line_cache_add_head(struct line_cache *cache, struct span text, size_t fields_at, const struct slot *slot)
{
	struct head *head;

	if (!slot->record.origin.caller || !slot->record.event || !names_caller(text, slot))
		return 0;
	make_room(&cache->heads, &cache->recent_heads, MAX_HEADS);

	head = map_intern(&cache->heads, struct head, text, text.at, text.len);
	if (!head)
		return -ENOMEM;
	head->event = slot->record.event;
	head->caller = slot->record.origin.caller;
	head->point = slot->point;
	head->stack_start = slot->stack_start;
	head->is_probe = fields_at && (slot->point || slot->stack_start == START_AT_PROBE);
	head->fields_at = fields_at;
	return 0;
}

void line_cache_free(struct line_cache *cache)
{
	map_free(&cache->prefixes);
	map_free(&cache->heads);
}
