// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "model/cause.h"
#include "model/record.h"
#include "trace/abi.h"

#define FRAME_PREFIX "cause: "

#define HANDOFF_ROW(id, name, verb) { name, verb },

static const struct {
	const char *name, *verb;
} handoffs[] = { WC_HANDOFFS(HANDOFF_ROW) };

struct cause *cause_intern(struct map *causes, const struct cause *cause)
{
	return map_get(causes, cause, sizeof(*cause), 0, sizeof(*cause));
}

const char *cause_verb(const struct cause *cause)
{
	for (size_t i = 0; cause->kind && i < ARRAY_SIZE(handoffs); i++)
		if (!strcmp(handoffs[i].name, cause->kind))
			return handoffs[i].verb;
	return cause->kind ? "handed over" : "not seen";
}

int cause_compare(const struct cause *a, const struct cause *b)
{
	if (a == b || !a || !b)
		return COMPARE(!!a, !!b);
	return site_compare(a->site, b->site) ?: strcmp(a->kind ?: "", b->kind ?: "") ?:
	       task_compare(a->task, b->task) ?: COMPARE(a->pid, b->pid) ?:
	       COMPARE(a->cut, b->cut) ?: stack_compare(a->stack, b->stack) ?:
	       COMPARE(a->hops, b->hops);
}

static __printf(2, 3) const char *format_frame(struct map *texts, const char *format, ...)
{
	const char *kept;
	va_list args;
	char *text;
	int len;

	va_start(args, format);
	len = vasprintf(&text, format, args);
	va_end(args);
	if (len < 0)
		return NULL;
	kept = map_get(texts, text, len, 0, 0);
	free(text);
	return kept;
}

static const char *task_frame(struct map *texts, const struct cause *cause)
{
	char pid[16] = "";

	if (cause->pid != NO_PID)
		snprintf(pid, sizeof(pid), " (%d)", cause->pid);
	return format_frame(texts, FRAME_PREFIX "in %s%s%s", task_name(cause->task), pid,
			    cause->cut ? CAUSE_CUT_WORDS : "");
}

int cause_frames(struct map *texts, const struct cause *cause, const char *frames[MAX_CAUSE_FRAMES])
{
	const struct stack *stack = cause->stack;
	int depth = 0;

	frames[depth++] = format_frame(texts, "[hand-off: %s]", cause_verb(cause));
	if (cause->kind)
		frames[depth++] = format_frame(texts, FRAME_PREFIX "%s", cause->site->text);
	for (u32 i = stack ? stack->caller_at + 1 : 0; stack && i < stack->depth; i++)
		frames[depth++] = format_frame(texts, FRAME_PREFIX "%s", stack->frames[i]->text);
	if (cause->task)
		frames[depth++] = task_frame(texts, cause);

	for (int i = 0; i < depth; i++)
		if (!frames[i])
			return -ENOMEM;
	return depth;
}
