// SPDX-License-Identifier: GPL-2.0-only
/* Finds operands in a target's registers or record, and follows their pointers. */
#include "../base/mutex.h"
#include "../base/peek.h"
#include "../hook/events.h"
#include "operand.h"

static s64 load(const void *from, struct wc_type type)
{
	switch (type.size) {
	case 1:
		return wc_type_cast(type, *(const u8 *)from);
	case 2:
		return wc_type_cast(type, *(const u16 *)from);
	case 4:
		return wc_type_cast(type, *(const u32 *)from);
	default:
		return *(const u64 *)from;
	}
}

bool wc_operand_read_slowly(const struct wc_operand *operand, struct wc_hit *hit)
{
	const struct wc_type pointer = { .size = sizeof(long) };
	s64 result = load(hit->data + operand->offset, operand->source);
	unsigned int i;
	u64 bytes;

	for (i = 0; i < operand->nr_derefs; i++) {
		struct wc_type type = i + 1 < operand->nr_derefs ? pointer : operand->type;
		unsigned long addr = result + operand->derefs[i];

		if (!wc_peek_bytes(&bytes, (void *)addr, type.size))
			return false;
		result = load(&bytes, type);
	}
	hit->operand = wc_type_cast(operand->type, result);
	return true;
}

static int bind_argument(struct wc_operand *operand, struct wc_refusal *why)
{
	if (operand->field)
		return wc_refuse(why, -EINVAL, "a function has arg1 to arg%d, and no field '%s'",
				 WC_MAX_ARGS, operand->field);
	if (operand->arg + 1 > WC_ARG_REGISTERS)
		return wc_refuse(why, -EOPNOTSUPP, "arg%d cannot be read on this architecture",
				 operand->arg + 1);
	operand->offset = wc_compat_arg_offset(operand->arg);
	operand->source.size = sizeof(long);
	return 0;
}

static int bind_field(struct wc_operand *operand, const char *target, struct wc_refusal *why)
{
	char argument[sizeof("arg255")];
	struct wc_field field;
	int err;

	/* "argN" is parsed as an argument, but a few events have fields with such names. */
	snprintf(argument, sizeof(argument), "arg%u", operand->arg + 1);
	err = wc_event_field(target, operand->field ?: argument, &field, why);
	if (err)
		return err;
	operand->offset = field.offset;
	operand->source = (struct wc_type){ .size = field.size, .is_signed = field.is_signed };
	if (!operand->type.size)
		operand->type = operand->source;
	return 0;
}

int wc_operand_bind(struct wc_operand *operand, struct wc_tap *tap, struct wc_refusal *why)
{
	int err = wc_tap_is_function(tap) ? bind_argument(operand, why) :
					    bind_field(operand, tap->target, why);

	lockdep_assert_held(&wc_mutex);
	operand->is_word = !operand->nr_derefs && operand->source.size == sizeof(u64);
	tap->reads_data = true;
	return err;
}
