/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where each type of event in a trace.dat keeps its callers, worked out once. */
#ifndef WHOCALLED_INPUT_PLAN_H
#define WHOCALLED_INPUT_PLAN_H

#include <event-parse.h>

#include "input/payload.h"

enum method { BY_FIELDS, BY_TEXT, AS_FUNCTION, AS_STACK, IGNORED };

#define NR_PLAN_FIELDS (10 + WC_MAX_VALUES)

/* How to read one type of event. A field that it lacks is NULL. */
struct plan {
	enum method method;
	const struct kind *kind;
	union {
		struct {
			struct tep_format_field *caller, *point, *probe;
			struct tep_format_field *stack, *cid, *type, *depth, *notes, *sleeper, *moment;
			struct tep_format_field *values[WC_MAX_VALUES];
		};
		struct tep_format_field *fields[NR_PLAN_FIELDS];
	};
	u32 named;		/* its bit in found_caller_fields, if the user named its caller's field */
	u64 least_size;		/* the size of the smallest record that has all these fields */
};

/* Fills in @plan from @event's format. plan->kind must be set already. */
void plan_make(struct plan *plan, struct tep_event *event, const struct reader *reader);

static inline bool is_string(const struct tep_format_field *field)
{
	return field && (field->flags & TEP_FIELD_IS_STRING);
}

#endif /* WHOCALLED_INPUT_PLAN_H */
