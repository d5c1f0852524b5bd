// SPDX-License-Identifier: GPL-2.0-only
/* Finds operands in a target's registers or record, and follows their pointers. */
#include "../base/mutex.h"
#include "../base/peek.h"
#include "../hook/events.h"
#include "operand.h"

static __always_inline s64 load(const void *from, struct wc_type type)
{
	if (likely(type.size == sizeof(u64)))
		return *(const u64 *)from;
	switch (type.size) {
	case 1:
		return type.is_signed ? *(const s8 *)from : *(const u8 *)from;
	case 2:
		return type.is_signed ? *(const s16 *)from : *(const u16 *)from;
	default:
		return type.is_signed ? *(const s32 *)from : (s64)*(const u32 *)from;
	}
}

bool wc_operand_read_slowly(const struct wc_operand *operand, struct wc_hit *hit)
{
	const s32 *deref = operand->derefs, *end = deref + operand->nr_derefs;
	unsigned long addr;

	hit->operand = load(hit->data + operand->offset, operand->source);
	while (deref != end) {
		addr = hit->operand + *deref++;
		if (!wc_peek_integer((u64 *)&hit->operand, addr,
				     deref == end ? operand->type.size : sizeof(long)))
			return false;
	}
	hit->operand = wc_operand_cast(operand, hit->operand);
	return true;
}

static enum wc_base late_base(const struct wc_operand *operand)
{
	if (operand->field && !strcmp(operand->field, "retval"))
		return WC_BASE_RETVAL;
	if (operand->field && !strcmp(operand->field, "duration"))
		return WC_BASE_DURATION;
	return WC_BASE_INTEGER;
}

bool wc_operand_needs_return(const struct wc_operand *operand)
{
	return late_base(operand) != WC_BASE_INTEGER;
}

static int bind_return(struct wc_operand *operand, struct wc_tap *tap, struct wc_refusal *why)
{
	bool has_type = operand->type.size || operand->form != WC_AS_NUMBER;

	if (!tap->returned)
		return wc_refuse(why, -EINVAL, "only a probe has %s%s", operand->field,
				 late_base(operand) == WC_BASE_RETVAL ?
				 ", and the acquire of a counted watch" : "");
	operand->base = late_base(operand);
	operand->source.size = sizeof(u64);
	if (operand->base == WC_BASE_DURATION) {
		operand->offset = offsetof(struct wc_return, duration);
		operand->source.is_signed = true;
		return has_type ? wc_refuse(why, -EINVAL, "duration takes no type") : 0;
	}
	operand->offset = offsetof(struct wc_return, value);
	tap->reads_result = true;
	return has_type ? 0 : wc_refuse(why, -EINVAL, "retval needs a type, as in retval:s32");
}

static int bind_argument(struct wc_operand *operand, struct wc_refusal *why)
{
	if (operand->field)
		return wc_refuse(why, -EINVAL,
				 "a function has arg1 to arg%d, retval and duration, and no field '%s'",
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
	const char *name = operand->field ?: argument;
	struct wc_field field;
	int err;

	/* "argN" is parsed as an argument, but a few events have fields with such names. */
	snprintf(argument, sizeof(argument), "arg%u", operand->arg + 1);
	err = wc_event_field(target, name, &field, why);
	if (err)
		return err;
	operand->offset = field.offset;
	operand->base = field.base;
	if (field.base == WC_BASE_INTEGER) {
		operand->source = (struct wc_type){ field.size, field.is_signed };
		if (operand->form == WC_AS_STRING && field.size < sizeof(long))
			return wc_refuse(why, -EINVAL, "%s is too small to point to a string",
					 name);
		return 0;
	}
	if (operand->nr_derefs || operand->addend ||
	    (operand->form != WC_AS_STRING && (operand->form || operand->type.size)))
		return wc_refuse(why, -EINVAL, "%s is a string, and takes no other type or offset",
				 name);
	operand->form = WC_AS_STRING;
	operand->length = field.size;
	return 0;
}

int wc_operand_bind(struct wc_operand *operand, struct wc_tap *tap, struct wc_refusal *why)
{
	int err;

	lockdep_assert_held(&wc_mutex);
	if (!wc_tap_is_function(tap))
		err = bind_field(operand, tap->target, why);
	else if (wc_operand_needs_return(operand))
		err = bind_return(operand, tap, why);
	else
		err = bind_argument(operand, why);
	tap->reads_data |= !wc_operand_is_late(operand);
	if (!operand->type.size) {
		operand->type = operand->source;
		operand->type.is_signed &= operand->form != WC_AS_HEX;
	}
	if (operand->type.size) {
		operand->mask = GENMASK_ULL(BITS_PER_BYTE * operand->type.size - 1, 0);
		operand->sign = operand->type.is_signed ? operand->mask / 2 + 1 : 0;
	}
	operand->is_word = !operand->nr_derefs && operand->source.size == sizeof(u64);
	return err;
}

struct wc_names *wc_operand_names(const struct wc_operand *operand, const struct wc_tap *tap)
{
	if (wc_tap_is_function(tap) || !operand->field || operand->nr_derefs ||
	    wc_operand_is_text(operand))
		return NULL;
	return wc_names_new(tap->target, operand->field);
}
