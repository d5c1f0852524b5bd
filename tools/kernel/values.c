// SPDX-License-Identifier: GPL-2.0-or-later
#include "kernel/naming.h"
#include "kernel/values.h"

/* A pointer to char or to code is read as text, except by a watch, whose value is an amount. */
static int parse_value(const struct scope *scope, const struct request *request, u32 index,
		       struct operand *operand)
{
	int err = operand_parse(scope, request->values[index], false, operand);

	if (!err && operand->natural && !operand->is_cast && !request->acquire)
		err = operand_read_as(scope, operand, operand->natural);
	if (!err && index && operand_is_text(operand))
		return fail(scope->error, -EINVAL, "'%s' is text, which only the first --value can be",
			    operand->text);
	return err;
}

int values_format(const struct scope *scope, const struct request *request, struct words *words,
		  bool *has_duration)
{
	int err = 0;

	for (u32 i = 0; i < request->nr_values && !err; i++) {
		struct operand operand;

		err = parse_value(scope, request, i, &operand);
		words_add(words, i ? "," : " value=");
		operand_print(&operand, words);
		*has_duration |= operand.form == FORM_DURATION;
		operand_free(&operand);
	}
	return err;
}

/* Part of a value must not get the name of the whole. */
static bool is_narrowed(const struct operand *operand)
{
	return operand->size < MAX(operand->type.size, (u32)operand->field.size);
}

static int describe_value(const struct scope *scope, const struct request *request, u32 index,
			  struct legend *legend)
{
	struct naming naming = {};
	struct operand operand;
	int err = parse_value(scope, request, index, &operand);

	if (!err && operand.form == FORM_NUMBER && !is_narrowed(&operand))
		err = naming_find(&naming, scope->types, &operand);
	naming.table.has_errnos = operand.form == FORM_NUMBER && operand.is_result;
	/* A pattern is tried on events that lack the field too. */
	if (!err && operand.field_error != -EINVAL)
		err = legend_set(legend, span_of(scope->target), index, span_of(operand.text), &naming.table);
	naming_free(&naming);
	operand_free(&operand);
	return err;
}

int values_describe(const struct scope *scope, const struct request *request, struct legend *legend)
{
	int err = 0;

	for (u32 i = 0; i < request->nr_values && !err; i++) {
		const struct value_names *known = legend_find(legend, span_of(scope->target), i);

		if (!known || !known->table.count)
			err = describe_value(scope, request, i, legend);
	}
	return err;
}
