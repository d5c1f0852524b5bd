// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/callers.h"
#include "input/plan.h"

static bool is_number(const struct tep_format_field *field)
{
	return field && !(field->flags & (TEP_FIELD_IS_ARRAY | TEP_FIELD_IS_DYNAMIC)) &&
	       (field->size == 1 || field->size == 2 || field->size == 4 || field->size == 8);
}

static struct tep_format_field *find_field(struct tep_event *event, const char *const *names)
{
	struct tep_format_field *field = NULL;

	for (; *names && !field; names++)
		field = tep_find_field(event, *names);
	return is_number(field) || is_string(field) ? field : NULL;
}

#define FIELD(event, ...) find_field(event, (const char *const []){ __VA_ARGS__, NULL })

static enum method plan_own_event(struct plan *plan, struct tep_event *event)
{
	*plan->values = FIELD(event, "value");
	plan->notes = FIELD(event, "notes");
	if (!is_number(*plan->values) || !is_string(plan->caller) || (plan->notes && !is_string(plan->notes)))
		return BY_TEXT;

	if (plan->kind->type == KIND_FREQ) {
		plan->cid = FIELD(event, "cid");
		plan->type = FIELD(event, "type");
		return is_number(plan->cid) && is_number(plan->type) ? BY_FIELDS : BY_TEXT;
	}
	plan->probe = FIELD(event, "probe");
	plan->stack = FIELD(event, "stack");
	return is_string(plan->probe) && is_string(plan->stack) ? BY_FIELDS : BY_TEXT;
}

static bool plan_named_caller(struct plan *plan, struct tep_event *event, const char *const *names)
{
	for (int i = 0; i < MAX_CALLER_FIELDS && names[i]; i++) {
		struct tep_format_field *field = FIELD(event, names[i]);

		if (field) {
			plan->caller = field;
			plan->named = BIT(i);
			return true;
		}
	}
	return false;
}

static enum method choose_method(struct plan *plan, struct tep_event *event,
				 const struct reader *reader)
{
	const char *const *value_fields = reader->options->value_fields;
	const char *format = event->print_fmt.format ?: "";

	if (plan->kind->type == KIND_USER_STACK || plan->kind->type == KIND_TRACK)
		return IGNORED;
	if (plan->kind->type == KIND_STACK) {
		plan->caller = tep_find_field(event, "caller");
		plan->depth = FIELD(event, "size");
		return plan->caller && plan->caller->offset >= 0 ? AS_STACK : IGNORED;
	}

	plan->point = FIELD(event, "__probe_ip", "__probe_func");
	plan->caller = FIELD(event, "__probe_ret_ip", "call_site", "caller", "callsite", "location");
	if (plan->kind->type == KIND_FUNCTION) {
		plan->point = FIELD(event, "ip", "func");
		plan->caller = FIELD(event, "parent_ip", "retaddr");
		return plan->point ? AS_FUNCTION : IGNORED;
	}
	if (plan->kind->type == KIND_FREQ || plan->kind->type == KIND_CALL)
		return plan_own_event(plan, event);

	plan->sleeper = plan->kind->type == KIND_SLEEPER ? FIELD(event, "pid") : NULL;
	if (!is_number(plan->sleeper))
		plan->sleeper = NULL;
	for (int i = 0; i < WC_MAX_VALUES && value_fields[i]; i++) {
		plan->values[i] = FIELD(event, value_fields[i]);
		if (!is_number(plan->values[i]) && (plan->values[i] || strstr(format, value_fields[i])))
			return BY_TEXT;
	}
	if (plan->kind->type == KIND_MOMENT && is_string(FIELD(event, "text")))
		plan->moment = FIELD(event, "text");
	if (plan->kind->type == KIND_HOLD || plan->kind->type == KIND_MOMENT)
		return BY_TEXT;
	if (plan_named_caller(plan, event, reader->options->caller_fields))
		return BY_FIELDS;
	if (plan->kind->spelling == SPELL_FIRST || !strcmp(event->name, "bprint") ||
	    !strcmp(event->name, "print") || strstr(format, "caller2") || strstr(format, "parent="))
		return BY_TEXT;
	/* A number is an address if it is printed as one, or if a probe fetched it. */
	if (is_number(plan->caller) && !plan->point && !strstr(format, "%p") && !strstr(format, "lx"))
		plan->caller = NULL;
	return !plan->caller && callers_may_be_in(reader, plan->kind, format) ? BY_TEXT : BY_FIELDS;
}

void plan_make(struct plan *plan, struct tep_event *event, const struct reader *reader)
{
	plan->method = choose_method(plan, event, reader);

	for (int i = 0; i < NR_PLAN_FIELDS; i++) {
		const struct tep_format_field *field = plan->fields[i];

		/* A stack's array has a variable length, so its declared size sets no minimum. */
		if (field && !(plan->method == AS_STACK && field == plan->caller))
			plan->least_size = MAX(plan->least_size, (u64)(u32)field->offset + (u32)field->size);
	}
}
