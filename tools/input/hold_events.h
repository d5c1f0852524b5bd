/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The events that holders are rebuilt from. Each function returns -EBADMSG for
 * text that it cannot read, and -ENODATA for text that was cut.
 */
#ifndef WHOCALLED_INPUT_HOLD_EVENTS_H
#define WHOCALLED_INPUT_HOLD_EVENTS_H

#include "input/reader.h"
#include "model/replay.h"

/* Returns false if no action has this name. */
bool hold_events_action(struct span name, enum action *action);

/* A hold event of the module's. It is not counted as a call, so @slot is left with no event. */
int hold_events_read(struct reader *reader, struct slot *slot, char *text, char *end);

/* A moment event of "whocalled record": see docs/formats.md. */
int hold_events_read_moment(struct reader *reader, const struct origin *origin, char *text, char *end);

#endif /* WHOCALLED_INPUT_HOLD_EVENTS_H */
