// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <signal.h>
#include <stdlib.h>

#include "kernel/operand.h"
#include "kernel/tracepoints.h"
#include "kernel/types.h"

/* The state of translating a C expression into the module's syntax. */
struct place {
	const char *text, *p;
	const char *target;
	struct types *types;
	struct words *words;
	struct error *error;

	struct type type;
	bool in_memory;		/* words is an address, and the value lies at offset from it */
	s64 offset;
	int nr_derefs;
};

static int expected(const struct place *place, const char *what)
{
	if (!*place->p)
		return fail(place->error, -EINVAL, "'%s' needs %s at its end", place->text, what);
	return fail(place->error, -EINVAL, "'%s' needs %s at '%s'", place->text, what, place->p);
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

/* If words is still an address, appends the "@OFFSET" that reads the value there. */
static int load(struct place *place)
{
	if (!place->in_memory)
		return 0;
	if (++place->nr_derefs > WC_MAX_DEREFS)
		return fail(place->error, -E2BIG, "'%s' follows more than %d pointers", place->text,
			    WC_MAX_DEREFS);
	words_add(place->words, "@%lld", place->offset);
	place->in_memory = false;
	return 0;
}

static int misfit(const struct place *place, const char *why)
{
	return fail(place->error, -EINVAL, "in '%.*s', %s", (int)(place->p - place->text), place->text,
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
	struct span name;
	int err;

	if (place->type.kind != TYPE_RECORD)
		return misfit(place, place->type.kind == TYPE_POINTER ? "a pointer takes ->" :
									"that is not a struct that BTF describes");
	name = take_name(place);
	if (!name.len)
		return expected(place, "a member's name");
	err = type_member(&place->type, name, &place->offset, place->error);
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

static bool at_suffix(const struct place *place)
{
	return *place->p == ':' || *place->p == '@';
}

/*
 * Copies a suffix that is in the module's syntax ("@8@4:u16", or ":u16"), for the module to
 * check.
 */
static void copy_suffix(struct place *place)
{
	size_t len = strspn(place->p, "@:-0123456789abcdefABCDEFsux");

	words_add(place->words, "%.*s", (int)len, place->p);
	place->p += len;
}

static int begin_at_argument(struct place *place, struct span name)
{
	int number, err;

	if (is_pattern(place->target))
		return fail(place->error, -EINVAL, "the functions that match %s need not have the same arguments; name each, or give a place and a type, as in arg2:s32",
			    place->target);
	err = types_argument(place->types, place->target, name, &number, &place->type, place->error);
	if (!err)
		words_add(place->words, "arg%d", number);
	return err;
}

/*
 * Starts at a tracepoint's field: the format file gives its struct's tag, and BTF that
 * struct's layout.
 */
static int begin_at_field(struct place *place, struct span name)
{
	char tag[WC_MAX_NAME];
	int err;

	if (!take_token(place, "->"))
		return misfit(place, "say what the field points to, as in FIELD@0:u32");
	err = tracepoint_field_tag(place->target, name, tag, sizeof(tag), place->error) ?:
	      types_record(place->types, tag, &place->type, place->error);
	words_add(place->words, "%.*s", (int)name.len, name.at);
	place->in_memory = true;
	return err ?: take_member(place);
}

static bool is_place(struct span name)
{
	return name.len == strlen("arg1") && starts_with(name.at, "arg") && is_digit(name.at[3]);
}

static int finish(struct place *place)
{
	const struct type *type = &place->type;
	int err = load(place);

	if (at_suffix(place))
		copy_suffix(place);
	else if (type->kind == TYPE_INTEGER || type->kind == TYPE_POINTER)
		words_add(place->words, ":%c%u", type->is_signed ? 's' : 'u', CHAR_BIT * type->size);
	else
		return misfit(place, type->kind == TYPE_RECORD ? "that is a struct; name a member" :
								 "that is neither an integer nor a pointer");
	return err;
}

static int take_operand(struct place *place)
{
	bool is_field = strchr(place->target, ':');
	struct span name;
	int stars = 0, err;

	place->type = (struct type){};
	place->offset = 0;
	place->nr_derefs = 0;
	while (take_token(place, "*"))
		stars++;
	name = take_name(place);
	if (!name.len || is_digit(*name.at))
		return expected(place, is_field ? "a field's name" : "an argument's name");

	if (!stars && (is_field ? !starts_with(skip_spaces(place->p), "->") :
				  is_place(name) && at_suffix(place))) {
		words_add(place->words, "%.*s", (int)name.len, name.at);
		if (at_suffix(place))
			copy_suffix(place);
		return 0;
	}
	err = (is_field ? begin_at_field(place, name) : begin_at_argument(place, name)) ?:
	      take_steps(place);
	while (!err && stars--)
		err = take_element(place, 0);
	return err ?: finish(place);
}

/* The number of a signal such as SIGKILL, or 0. Signals are macros, so BTF lacks them. */
static int signal_named(struct span name)
{
	for (int number = 1; starts_with(name.at, "SIG") && number < NSIG; number++)
		if (span_is(span_between(name.at + strlen("SIG"), span_end(name)), sigabbrev_np(number) ?: "?"))
			return number;
	return 0;
}

static int take_constant(struct place *place)
{
	bool negative = take_token(place, "-");
	struct span name = take_name(place);
	s64 value = 0;
	char *end;
	int err = 0;

	if (!name.len)
		return expected(place, "an integer");
	if (is_digit(*name.at)) {
		errno = 0;
		value = (s64)strtoull(name.at, &end, 0);
		if (errno || end != place->p)
			return misfit(place, "that is not an integer of 64 bits");
	} else if (span_is(name, "true")) {
		value = 1;
	} else if (signal_named(name)) {
		value = signal_named(name);
	} else if (!span_is(name, "false") && !span_is(name, "NULL")) {
		err = types_enumerator(place->types, &place->type, name, &value, place->error);
	}
	words_add(place->words, "%lld", (s64)(negative ? -(u64)value : (u64)value));
	return err;
}

static int take_test(struct place *place)
{
	static const char *const comparisons[] = { "==", "!=", "<=", ">=", "<", ">", "&" };
	bool negated = take_token(place, "!");
	int err = take_operand(place);

	if (err)
		return err;
	place->p = skip_spaces(place->p);
	if (negated || !*place->p || starts_with(place->p, "&&")) {
		words_add(place->words, negated ? "==0" : "!=0");
		return 0;
	}
	for (size_t i = 0; i < ARRAY_SIZE(comparisons); i++) {
		if (take_token(place, comparisons[i])) {
			words_add(place->words, "%s", comparisons[i]);
			return take_constant(place);
		}
	}
	return expected(place, "one of == != < <= > >= &");
}

static int take_tests(struct place *place)
{
	int err = take_test(place);

	while (!err && take_token(place, "&&")) {
		words_add(place->words, "&&");
		err = take_test(place);
	}
	return err;
}

static int take_all(struct place place, int (*take_whole)(struct place *place), const char *end)
{
	int err;

	place.p = place.text;
	err = take_whole(&place);
	place.p = skip_spaces(place.p);
	return !err && *place.p ? expected(&place, end) : err;
}

#define PLACE() ((struct place){ .text = text, .target = target, .types = types, .words = words, \
				 .error = error })

int operand_format(const char *text, const char *target, struct types *types, struct words *words,
		   struct error *error)
{
	return take_all(PLACE(), take_operand, "to end");
}

int condition_format(const char *text, const char *target, struct types *types, struct words *words,
		     struct error *error)
{
	return take_all(PLACE(), take_tests, "&&, or to end,");
}
