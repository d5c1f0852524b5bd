/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the event, its callers and its value in the text after the columns. */
#ifndef WHOCALLED_INPUT_PAYLOAD_H
#define WHOCALLED_INPUT_PAYLOAD_H

#include "input/reader.h"

enum kind_type {
	KIND_PLAIN,
	KIND_FREE_TEXT,	/* holds task names or a user's words, which may look like fields */
	KIND_FUNCTION,	/* trace-cmd's "function: a <-- b" */
	KIND_STACK,
	KIND_USER_STACK,
	KIND_TRACK,	/* for Perfetto: it repeats what the module's other events say */
	KIND_FREQ,
	KIND_CALL,
	KIND_HOLD,
	KIND_MOMENT,	/* the start or the end of a recording, with its holders */
};

/* What an event's name determines about how it is read. */
struct kind {
	enum kind_type type;
	struct event *event;
	char name[];
};

/* Returns NULL if memory runs out. */
struct kind *payload_kind(struct reader *reader, struct span name);

/*
 * Each of these fills a slot from text that ends with a NUL at @end, and returns
 * -EBADMSG if it makes no sense, or -ENODATA if it was cut where it matters.
 */
int payload_read(struct reader *reader, struct slot *slot, const struct kind *kind,
		 char *text, char *end);

/* The function tracer's "function <-parent". */
int payload_read_function(struct reader *reader, struct slot *slot, const char *text,
			  const char *end);

/* The symbol that begins at @p, with its module. Its len is 0 if there is none. */
struct span payload_symbol(const char *p, const char *end);

/* A frequency request's event. Returns NULL if memory runs out. */
struct event *payload_freq_event(struct reader *reader, s64 cid, s64 type);

#endif /* WHOCALLED_INPUT_PAYLOAD_H */
