// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <stdlib.h>

#include "common/names.h"
#include "kernel/operand.h"

#define POINTER_BYTES ((u32)sizeof(void *))

/* The state of translating a C expression into the module's syntax. */
struct place {
	const char *text, *p;
	const struct scope *scope;
	struct operand *operand;

	struct span name;	/* of the last argument, field or member */
	struct type type;
	bool in_memory;		/* the path is an address, and the value lies at offset from it */
	s64 offset;
	int nr_derefs;
};

static int expected(const struct place *place, const char *what)
{
	if (!*place->p)
		return fail(place->scope->error, -EINVAL, "'%s' needs %s at its end", place->text, what);
	return fail(place->scope->error, -EINVAL, "'%s' needs %s at '%s'", place->text, what, place->p);
}

static bool take_token(struct place *place, const char *token)
{
	place->p = skip_spaces(place->p);
	if (strncmp(place->p, token, strlen(token)))
		return false;
	place->p += strlen(token);
	return true;
}

static struct span take_name(struct place *place)
{
	const char *start = skip_spaces(place->p);

	for (place->p = start; is_name_char(*place->p) && *place->p != '.'; place->p++)
		;
	return span_between(start, place->p);
}

/* If the path is still an address, appends the "@OFFSET" that reads the value there. */
static int load(struct place *place)
{
	if (!place->in_memory)
		return 0;
	if (++place->nr_derefs > WC_MAX_DEREFS)
		return fail(place->scope->error, -E2BIG, "'%s' follows more than %d pointers", place->text,
			    WC_MAX_DEREFS);
	words_add(&place->operand->path, "@%lld", place->offset);
	place->in_memory = false;
	return 0;
}

static int misfit(const struct place *place, const char *why)
{
	return fail(place->scope->error, -EINVAL, "in '%.*s', %s", (int)(place->p - place->text), place->text,
		    why);
}

static int take_element(struct place *place, u64 index)
{
	struct type *type = &place->type;
	int err = 0;

	if (type->kind == TYPE_POINTER) {
		err = load(place);
		place->in_memory = true;
		place->offset = 0;
	} else if (type->kind != TYPE_ARRAY) {
		return misfit(place, "that is not a pointer");
	} else if (type_length(type) && index >= type_length(type)) {
		return misfit(place, "the index is past the array's end");
	}
	*type = type_target(type);
	place->offset += (s64)index * type->size;
	return err;
}

static int take_member(struct place *place)
{
	int err;

	if (place->type.kind != TYPE_RECORD)
		return misfit(place, place->type.kind == TYPE_POINTER ? "a pointer takes ->" :
									"that is not a struct that BTF describes");
	place->name = take_name(place);
	if (!place->name.len)
		return expected(place, "a member's name");
	err = type_member(&place->type, place->name, &place->offset, place->scope->error);
	if (!err && !place->in_memory && place->offset)
		return misfit(place, "only the first member of a struct in a register can be read");
	return err;
}

static int take_steps(struct place *place)
{
	int err = 0;
	u64 index;

	while (!err) {
		if (take_token(place, "->")) {
			err = take_element(place, 0) ?: take_member(place);
		} else if (take_token(place, ".")) {
			err = take_member(place);
		} else if (take_token(place, "[")) {
			if (!take_decimal(&place->p, &index) || index > INT_MAX || !take_token(place, "]"))
				return expected(place, "an index and ]");
			err = take_element(place, index);
		} else {
			break;
		}
	}
	return err;
}

static bool at_offset(const struct place *place)
{
	return *place->p == '@' || *place->p == '+';
}

static void set_integer(struct operand *operand, char kind, u32 size)
{
	snprintf(operand->suffix, sizeof(operand->suffix), ":%c%u", kind, (u8)(CHAR_BIT * size));
	operand->size = size;
	operand->is_signed = kind == 's';
}

int operand_read_as(const struct scope *scope, struct operand *operand, enum form form)
{
	if (operand->size && operand->size < POINTER_BYTES)
		return fail(scope->error, -EINVAL, "'%s' is an integer of %u bits, and so no %s's address",
			    operand->text, CHAR_BIT * operand->size, form == FORM_STRING ? "string" : "symbol");
	operand->form = form;
	snprintf(operand->suffix, sizeof(operand->suffix), form == FORM_STRING ? ":str" : ":sym");
	return 0;
}

/* Takes what follows the colon. */
static int take_type(struct place *place)
{
	struct operand *operand = place->operand;
	struct span name = take_name(place), bits = { name.at + 1, name.len - !!name.len };

	if (operand->form == FORM_DURATION)
		return misfit(place, "a duration takes no type");
	operand->is_cast = true;
	if (span_is(name, "str") && operand->form == FORM_STRING)
		return 0;
	if (span_is(name, "str") || span_is(name, "sym"))
		return operand_read_as(place->scope, operand, span_is(name, "str") ? FORM_STRING : FORM_SYMBOL);

	operand->form = *name.at == 'x' ? FORM_HEX : FORM_NUMBER;
	if (span_is(name, "x") && place->type.size && place->type.size <= sizeof(u64))
		set_integer(operand, 'x', place->type.size);
	else if (span_is(name, "x"))
		snprintf(operand->suffix, sizeof(operand->suffix), ":x");
	else if (name.len && strchr("sux", *name.at) && bits.len &&
		 (span_is(bits, "8") || span_is(bits, "16") || span_is(bits, "32") || span_is(bits, "64")))
		set_integer(operand, *name.at, strtoul(bits.at, NULL, 10) / CHAR_BIT);
	else
		return misfit(place, "a type is s8 to s64, u8 to u64, x8 to x64, x, str or sym");
	return 0;
}

/* Takes the module's own syntax: offsets, which are left for it to check, and a type. */
static int take_suffix(struct place *place)
{
	struct operand *operand = place->operand;

	if (at_offset(place) && operand->form == FORM_DURATION)
		return misfit(place, "a duration is not a pointer");
	if (at_offset(place)) {
		size_t len = strspn(place->p, "@+-0123456789abcdefABCDEFx");

		words_add(&operand->path, "%.*s", (int)len, place->p);
		place->p += len;
		place->type = (struct type){};
		operand_free(operand);
		*operand = (struct operand){ .text = operand->text, .path = operand->path };
	}
	return take(&place->p, ":") ? take_type(place) : 0;
}

static bool is_place(struct span name)
{
	return name.len == strlen("arg1") && starts_with(name.at, "arg") && is_digit(name.at[3]);
}

static bool is_result(struct span name)
{
	return wc_names_a_result((struct wc_slice){ name.at, name.len });
}

/* Ends the path at the value that the steps have led to, and takes its type from BTF. */
static int finish(struct place *place)
{
	const struct type *type = &place->type;
	struct operand *operand = place->operand;
	bool as_string = starts_with(place->p, ":str") || (type_is_string(type) && !strpbrk(place->p, ":@+"));

	if (type->kind == TYPE_ARRAY && as_string) {
		words_add(&operand->path, "+%lld", place->offset);
		operand->form = FORM_STRING;
		snprintf(operand->suffix, sizeof(operand->suffix), ":str");
		return 0;
	}
	if (type->kind != TYPE_INTEGER && type->kind != TYPE_POINTER) {
		if (!as_string && (*place->p == ':' || at_offset(place)))
			return load(place);
		return misfit(place, type->kind == TYPE_RECORD ? "that is a struct; name a member" :
								 "that is not an integer, a pointer or a string");
	}
	operand->type = *type;
	operand->is_result |= is_result(place->name);
	set_integer(operand, type->is_signed ? 's' : 'u', type->size);
	if (type->kind == TYPE_POINTER) {
		operand->points_to_record = type_target(type).kind == TYPE_RECORD;
		operand->natural = type_is_string(type) ? FORM_STRING :
				   type_target(type).kind == TYPE_FUNCTION ? FORM_SYMBOL : FORM_NUMBER;
	}
	return load(place);
}

/* Follows the members and the indexes after the first name, and then the stars before it. */
static int follow(struct place *place, int stars)
{
	int err = take_steps(place);

	while (!err && stars--)
		err = take_element(place, 0);
	return err ?: finish(place);
}

static bool has_steps(const struct place *place, int stars)
{
	const char *p = skip_spaces(place->p);

	return stars || *p == '.' || *p == '[' || starts_with(p, "->");
}

/* A field that is read as it is. One that no format has is left for the module to judge. */
static int take_plain_field(struct place *place)
{
	struct operand *operand = place->operand;
	const struct event_field *field = &operand->field;
	int err = tracepoint_field(place->scope->target, place->name, &operand->field);

	operand->is_result = is_result(place->name);
	operand->field_error = err;
	if (err)
		return err == -ENOMEM ? err : 0;
	if (field->is_string) {
		operand->form = FORM_STRING;
		return 0;
	}
	operand->size = field->size;
	operand->is_signed = field->is_signed;
	operand->points_to_record = event_field_tag(field, "struct").len;
	if (field->is_symbol)
		operand->natural = FORM_SYMBOL;
	else if (!strcmp(field->type, "char *") || !strcmp(field->type, "const char *"))
		operand->natural = FORM_STRING;
	return 0;
}

/* The format gives the tag of the struct that a field points to, and BTF that struct's layout. */
static int enter_field(struct place *place)
{
	struct event_field field = {};
	int err = tracepoint_field(place->scope->target, place->name, &field);
	struct span tag = event_field_tag(&field, "struct");
	const char *star = strchr(field.type, '*');
	char name[WC_MAX_NAME];

	free(field.print_format);
	if (err == -ENOENT)
		return fail(place->scope->error, err, "there is no tracepoint %s", place->scope->target);
	if (!tag.len)
		tag = event_field_tag(&field, "union");
	if (!tag.len || !star || strchr(star + 1, '*'))
		return fail(place->scope->error, -EINVAL, "%s has no field '%.*s' that points to a struct; an offset and a type work on any, as in FIELD@8:u32",
			    place->scope->target, (int)place->name.len, place->name.at);
	snprintf(name, sizeof(name), "%.*s", (int)tag.len, tag.at);
	place->in_memory = true;
	return types_tagged(place->scope->types, name, TYPE_RECORD, &place->type, place->scope->error);
}

static int take_field(struct place *place, int stars)
{
	words_add(&place->operand->path, "%.*s", (int)place->name.len, place->name.at);
	if (!has_steps(place, stars))
		return take_plain_field(place);
	if (!take_token(place, "->"))
		return misfit(place, "say what the field points to, as in FIELD@0:u32");
	return enter_field(place) ?: take_member(place) ?: follow(place, stars);
}

static int needs_one_function(const struct place *place)
{
	if (!is_pattern(place->scope->target))
		return 0;
	return fail(place->scope->error, -EINVAL, "the functions that match %s need not have the same arguments or result; name each, or give a place and a type, as in arg2:s32 or retval:s32",
		    place->scope->target);
}

static int take_argument(struct place *place, int stars, bool is_typed)
{
	int number, err;

	if (is_place(place->name) && is_typed) {
		words_add(&place->operand->path, "%.*s", (int)place->name.len, place->name.at);
		return 0;
	}
	err = needs_one_function(place) ?:
	      types_argument(place->scope->types, place->scope->target, place->name, &number, &place->type, place->scope->error);
	if (err)
		return err;
	words_add(&place->operand->path, "arg%d", number);
	return follow(place, stars);
}

/* BTF is asked even if the type is given, since a void function leaves anything in the register. */
static int take_result(struct place *place, int stars, bool is_typed)
{
	words_add(&place->operand->path, "retval");
	place->operand->is_result = !has_steps(place, stars);
	if (is_typed && !types_describe(place->scope->types, place->scope->target))
		return 0;
	return needs_one_function(place) ?:
	       types_result(place->scope->types, place->scope->target, &place->type, place->scope->error) ?: follow(place, stars);
}

/* A dollar sign tells retval and duration from an argument of the same name. */
static int take_own_name(struct place *place, int stars, bool is_typed, bool has_dollar)
{
	struct span name = place->name;
	struct type type;
	int number;

	if (!has_dollar && types_describe(place->scope->types, place->scope->target) &&
	    !types_argument(place->scope->types, place->scope->target, name, &number, &type, &(struct error){}))
		return fail(place->scope->error, -EINVAL, "%s has an argument called %.*s; give arg%d for that, or $%.*s for the call's",
			    place->scope->target, (int)name.len, name.at, number, (int)name.len, name.at);
	if (span_is(name, "retval"))
		return take_result(place, stars, is_typed);
	words_add(&place->operand->path, "duration");
	place->operand->form = FORM_DURATION;
	return has_steps(place, stars) ? misfit(place, "a duration is not a pointer") : 0;
}

static int take_path(struct place *place, bool is_text)
{
	bool is_field = strchr(place->scope->target, ':'), has_dollar, is_typed;
	int stars = 0;

	while (take_token(place, "*"))
		stars++;
	has_dollar = !is_field && take_token(place, "$");
	place->name = take_name(place);
	if (!place->name.len || is_digit(*place->name.at))
		return expected(place, is_field ? "a field's name" : "an argument's name");
	if (is_field)
		return take_field(place, stars);

	is_typed = !has_steps(place, stars) &&
		   (*place->p == ':' || at_offset(place) ||
		    (is_text && !types_describe(place->scope->types, place->scope->target)));
	if (span_is(place->name, "retval") || span_is(place->name, "duration"))
		return take_own_name(place, stars, is_typed, has_dollar);
	if (has_dollar)
		return misfit(place, "only retval and duration take a $");
	return take_argument(place, stars, is_typed);
}

int operand_parse(const struct scope *scope, const char *text, bool is_text, struct operand *operand)
{
	struct place place = { .text = text, .p = text, .scope = scope, .operand = operand };
	int err;

	*operand = (struct operand){ .text = text };
	err = take_path(&place, is_text) ?: take_suffix(&place);
	place.p = skip_spaces(place.p);
	return !err && *place.p ? expected(&place, "to end") : err;
}

void operand_print(const struct operand *operand, struct words *words)
{
	words_add(words, "%s%s", operand->path.text, operand->suffix);
}

void operand_free(struct operand *operand)
{
	free(operand->field.print_format);
	operand->field.print_format = NULL;
}
