/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The events and the stacks of a trace in text, once their columns are known. */
#ifndef WHOCALLED_INPUT_TEXT_EVENTS_H
#define WHOCALLED_INPUT_TEXT_EVENTS_H

#include "input/line_cache.h"
#include "input/value_fields.h"

struct text_events {
	struct reader *reader;
	struct line_cache cache;
	bool caches_heads;	/* no frames are wanted, so line_cache.h may skip parsing */
	bool in_stack;		/* the next line may be a frame, of any layout */
};

static inline int text_events_end_stack(struct text_events *events)
{
	events->in_stack = false;
	return join_end_stack(events->reader);
}

/* For text_events_read() alone. @head is what to cache if it names the caller, or is empty. */
int text_events_parse(struct text_events *events, const struct context *context, const char *p,
		      char *end, struct span head);

/* Reads what follows the columns: an event, or the line that a stack begins with. */
static inline int text_events_read(struct text_events *events, const struct context *context,
				   const char *p, char *end)
{
	struct span words = events->caches_heads ? line_cache_head_of(p, end) : (struct span){};
	const struct head *head = words.len ? line_cache_find_head(&events->cache, words) : NULL;
	int err = events->in_stack ? text_events_end_stack(events) : 0;
	struct slot *slot;

	if (err || !head)
		return err ?: text_events_parse(events, context, p, end, words);

	err = join_begin_event(events->reader, context, &slot);
	if (err)
		return err;
	slot->record.event = head->event;
	slot->record.origin.caller = head->caller;
	slot->point = head->point;
	slot->stack_start = head->stack_start;
	if (head->is_probe)
		slot_doubt_nmi(slot);
	if (head->fields_at && *events->reader->options->value_fields)
		err = value_fields_read(events->reader, slot, span_between(p + head->fields_at, end), false);
	if (err)
		slot->record.event = NULL;
	return err;
}

/* Reads a message that has no event's name before it. */
int text_events_read_message(struct text_events *events, const struct context *context,
			     const char *p, char *end);

/* Reads what follows the "=>" of a stack's line. */
int text_events_read_frame(struct text_events *events, const char *p, const char *end);

#endif /* WHOCALLED_INPUT_TEXT_EVENTS_H */
