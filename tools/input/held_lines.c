// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>

#include "input/held_lines.h"

bool held_lines_add(struct held_lines *held, const struct line *line)
{
	size_t len = line->end - line->at;

	if (line->unended || held->len + len + line->spaces >= TASK_COMM_LEN)
		return false;

	memcpy(held->text + held->len, line->at, len);
	memset(held->text + held->len + len, ' ', line->spaces);
	held->len += len + line->spaces;
	held->text[held->len++] = '\n';
	if (len && !held->count++)
		held->first = line->number;
	return true;
}

void held_lines_drop(struct held_lines *held, struct reader *reader)
{
	for (; held->count; held->count--)
		reader_unread(reader, held->first);
	held->len = 0;
}

char *held_lines_join(const struct held_lines *held, const struct line *line)
{
	size_t size = line->end - line->at + 1;
	char *joined = malloc(held->len + size);

	if (joined)
		memcpy(mempcpy(joined, held->text, held->len), line->at, size);
	return joined;
}
