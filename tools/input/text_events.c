// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/callers.h"
#include "input/payload.h"
#include "input/symbol.h"
#include "input/text_events.h"

#define STACK_FIELD "=STACK:"

static int begin_stack(struct text_events *events, const struct context *context, bool kernel)
{
	events->in_stack = true;
	return kernel ? join_begin_stack(events->reader, context) : 0;
}

/*
 * A synthetic event can end with a stack that an earlier event saved. That is often another
 * task's, and nothing says whose.
 */
static int begin_saved_stack(struct text_events *events, const struct context *context,
			     struct slot *slot)
{
	int err = begin_stack(events, context, true);

	slot->record.origin.task = NULL;
	slot->record.origin.pid = NO_PID;
	slot->irq = IN_TASK;
	slot->stack_start = START_UNSURE;
	return err;
}

/* Tells the function tracer's "f <-g" from an event's "name:" and trace_printk()'s "f+0x1/0x2:". */
static bool is_function_line(const char *after_name)
{
	if (*after_name == ':' ||
	    (*after_name == '+' && memchr(after_name, ':', strcspn(after_name, "<"))))
		return false;
	return !*after_name || starts_with(after_name, " <-") || strstr(after_name, " <-");
}

/* With no @kind, it is a line of the function tracer. */
static __always_inline int read_payload(struct text_events *events, const struct context *context,
					const struct kind *kind, struct span text, struct span head)
{
	struct reader *reader = events->reader;
	char *end = (char *)span_end(text);
	struct slot *slot;
	int err = join_begin_event(reader, context, &slot);

	if (err)
		return err;
	err = kind ? payload_read(reader, slot, kind, (char *)text.at, end) :
		     callers_read_function(reader, slot, text.at, end);
	if (err)
		slot->record.event = NULL;
	else if (head.len && (!kind || kind->type == KIND_PLAIN))
		err = line_cache_add_head(&events->cache, head, kind ? text.at - head.at : 0, slot);
	else if (text.len > strlen(STACK_FIELD) && starts_with(end - strlen(STACK_FIELD), STACK_FIELD))
		err = begin_saved_stack(events, context, slot);
	return err;
}

__flatten __noinline int text_events_parse(struct text_events *events, const struct context *context,
					   const char *p, char *end, struct span head)
{
	const char *stop = scan_until(p, end, ": +(");
	const struct kind *kind = NULL;

	if (starts_with(p, "<stack trace") || starts_with(p, "<user stack trace"))
		return begin_stack(events, context, p[1] == 's');

	if (!is_function_line(stop)) {
		kind = kind_of(events->reader, span_between(p, stop));
		if (!kind)
			return -ENOMEM;
		if (kind->type == KIND_STACK || kind->type == KIND_USER_STACK)
			return begin_stack(events, context, kind->type == KIND_STACK);
		if (kind->type == KIND_TRACK)
			return 0;
		p = skip_spaces(stop + (*stop == ':'));
	}
	return read_payload(events, context, kind, span_between(p, end), head);
}

int text_events_read_message(struct text_events *events, const struct context *context,
			     const char *p, char *end)
{
	const struct kind *kind = kind_of(events->reader, span_of("print"));

	return kind ? read_payload(events, context, kind, span_between(p, end), (struct span){}) : -ENOMEM;
}

/* "name+0x1/0x2 [module] <address>", or trace-cmd's "name (address)" */
__flatten __noinline int text_events_read_frame(struct text_events *events, const char *p,
						const char *end)
{
	struct reader *reader = events->reader;
	struct span symbol;
	struct site *site;
	int err;

	if (!events->in_stack)
		return -EBADMSG;
	if (!join_wants_frames(reader))
		return 0;

	p = skip_spaces(p);
	p += *p == '<';
	symbol = *p == '[' ? span_between(p, strchrnul(p, ']') + !!strchr(p, ']')) : symbol_at(p, end);
	symbol.len -= symbol.len && span_end(symbol)[-1] == '>';
	/* Before 5.2 a stack ended with ULONG_MAX. */
	if (span_is(symbol, "0xffffffffffffffff"))
		return 0;

	err = symbol.len ? reader_site(reader, symbol, &site) : -EBADMSG;
	return err ? join_add_unread_frame(reader, err) : join_add_frame(reader, site);
}
