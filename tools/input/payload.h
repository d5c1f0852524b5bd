/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the event, its callers and its value in the text after the columns. */
#ifndef WHOCALLED_INPUT_PAYLOAD_H
#define WHOCALLED_INPUT_PAYLOAD_H

#include "input/kind.h"

/*
 * Fills @slot from text that ends with a NUL at @end. Returns -EBADMSG if it makes no sense,
 * or -ENODATA if it was cut where it matters.
 */
int payload_read(struct reader *reader, struct slot *slot, const struct kind *kind,
		 char *text, char *end);

/* A frequency request's event. Returns NULL if memory runs out. */
struct event *payload_freq_event(struct reader *reader, s64 cid, s64 type);

#endif /* WHOCALLED_INPUT_PAYLOAD_H */
