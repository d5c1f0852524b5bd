/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the callers in an event's text, however the event spells them. */
#ifndef WHOCALLED_INPUT_CALLERS_H
#define WHOCALLED_INPUT_CALLERS_H

#include "input/kind.h"

/*
 * Each of these fills a slot from text that ends with a NUL at @end, and returns
 * -EBADMSG if it makes no sense, or -ENODATA if it was cut where it matters.
 */
int callers_read(struct reader *reader, struct slot *slot, const struct kind *kind,
		 const char *text, const char *end);

/* The function tracer's "function <-parent". The function is also the event. */
int callers_read_function(struct reader *reader, struct slot *slot, const char *text,
			  const char *end);

/* Whether callers_read() may find a caller in an event that has this printf format. */
bool callers_may_be_in(const struct reader *reader, const struct kind *kind, const char *format);

#endif /* WHOCALLED_INPUT_CALLERS_H */
