/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where each type of event in a trace.dat keeps its callers, worked out once. */
#ifndef WHOCALLED_INPUT_PLAN_H
#define WHOCALLED_INPUT_PLAN_H

#include <event-parse.h>

#include "input/payload.h"

enum method { BY_FIELDS, BY_TEXT, AS_FUNCTION, AS_STACK, IGNORED };

/* How to read one type of event. A field that it lacks is NULL. */
struct plan {
	enum method method;
	const struct kind *kind;
	struct tep_format_field *caller, *point, *value, *probe, *stack, *cid, *type, *depth;
};

/* Finds the fields of a plan that has its kind, and returns its method. */
enum method plan_make(struct plan *plan, struct tep_event *event, const char *value_field);

/* Whether a record is long enough to hold the plan's fields. */
bool plan_fits(const struct plan *plan, const struct tep_record *record);

static inline bool is_string(const struct tep_format_field *field)
{
	return field && (field->flags & TEP_FIELD_IS_STRING);
}

#endif /* WHOCALLED_INPUT_PLAN_H */
