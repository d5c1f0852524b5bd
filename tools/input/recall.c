// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/recall.h"

/* Past these a map starts again, so that memory does not grow with the trace. */
#define MAX_PREFIXES	256
#define MAX_HEADS	32768

int recall_keep_columns(struct recall *recall, const char *line, const struct columns *columns)
{
	struct prefix *prefix;

	if (!columns->time)
		return 0;
	if (map_count(&recall->prefixes) == MAX_PREFIXES)
		map_free(&recall->prefixes);

	recall->prefix_len = columns->time - line;
	prefix = map_intern(&recall->prefixes, struct prefix, text, line, recall->prefix_len);
	if (!prefix)
		return -ENOMEM;
	prefix->context = columns->context;
	return 0;
}

int recall_keep_head(struct recall *recall, struct span text, const struct slot *slot)
{
	struct site *caller = slot->record.origin.caller;
	size_t len = caller ? strlen(caller->text) : 0;
	struct head *head;

	if (!caller || len >= text.len || memcmp(span_end(text) - len, caller->text, len) ||
	    is_name_char(text.at[text.len - len - 1]))
		return 0;
	if (map_count(&recall->heads) == MAX_HEADS)
		map_free(&recall->heads);

	head = map_intern(&recall->heads, struct head, text, text.at, text.len);
	if (!head)
		return -ENOMEM;
	head->event = slot->record.event;
	head->caller = caller;
	head->point = slot->point;
	return 0;
}

void recall_free(struct recall *recall)
{
	map_free(&recall->prefixes);
	map_free(&recall->heads);
}
