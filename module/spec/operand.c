// SPDX-License-Identifier: GPL-2.0-only
/* Parses operands and conditions. */
#include <linux/ctype.h>
#include <linux/errno.h>
#include <linux/string.h>

#include "spec.h"

static const struct wc_type pointer = { .size = sizeof(long) };

static int parse_type(struct wc_operand *operand, const char *text, struct wc_refusal *why)
{
	unsigned int bits;

	if (!strcmp(text, "str") || !strcmp(text, "sym")) {
		operand->form = text[1] == 't' ? WC_AS_STRING : WC_AS_SYMBOL;
		operand->type = pointer;
		return 0;
	}
	operand->form = *text == 'x' ? WC_AS_HEX : WC_AS_NUMBER;
	if (!strcmp(text, "x")) {
		if (operand->nr_derefs)
			operand->type = pointer;
		return 0;
	}
	if (!*text || !strchr("sux", *text) || kstrtouint(text + 1, 10, &bits) ||
	    (bits != 8 && bits != 16 && bits != 32 && bits != 64))
		return wc_refuse(why, -EINVAL,
				 "a type is s8 to s64, u8 to u64, x8 to x64, x, str or sym, not '%s'",
				 text);
	operand->type = (struct wc_type){ .size = bits / 8, .is_signed = *text == 's' };
	return 0;
}

static int parse_base(struct wc_operand *operand, const char *text, struct wc_refusal *why)
{
	unsigned int number;

	if (!strncmp(text, "arg", 3) && !kstrtouint(text + 3, 10, &number)) {
		if (number < 1 || number > WC_MAX_ARGS)
			return wc_refuse(why, -EINVAL, "arguments run from arg1 to arg%d",
					 WC_MAX_ARGS);
		operand->arg = number - 1;
		return 0;
	}
	operand->field = text;
	while (*text == '_' || (isascii(*text) && isalnum(*text)))
		text++;
	if (*text || text == operand->field)
		return wc_refuse(why, -EINVAL, "'%s' is neither an argument nor a field's name",
				 operand->field);
	return 0;
}

/* Cuts "+OFFSET" off the end of @path, and returns the offset. In "@+8" the plus is only a sign. */
static const char *cut_addend(char *path)
{
	char *plus = strchr(path, '+');

	while (plus && plus > path && plus[-1] == '@')
		plus = strchr(plus + 1, '+');
	if (!plus)
		return NULL;
	*plus = '\0';
	return plus + 1;
}

/* @implied is the type if @text gives none, or NULL. */
static int parse_operand(struct wc_operand *operand, char *text, const char *implied,
			 struct wc_refusal *why)
{
	char *path = strsep(&text, ":");
	const char *addend = cut_addend(path), *type = text ?: implied, *word;
	int err;

	err = parse_base(operand, strsep(&path, "@"), why);
	if (err)
		return err;
	while ((word = strsep(&path, "@"))) {
		if (operand->nr_derefs == WC_MAX_DEREFS)
			return wc_refuse(why, -E2BIG, "an operand has at most %d dereferences",
					 WC_MAX_DEREFS);
		if (kstrtoint(word, 0, &operand->derefs[operand->nr_derefs++]))
			return wc_refuse(why, -EINVAL, "@ takes an offset, not '%s'", word);
	}
	if (addend && (!type || strcmp(type, "str") || kstrtoint(addend, 0, &operand->addend)))
		return wc_refuse(why, -EINVAL, "+ takes the offset of a string, as in arg1+16:str");
	if (type)
		return parse_type(operand, type, why);
	if (operand->nr_derefs || !operand->field)
		return wc_refuse(why, -EINVAL, "%s needs a type, as in arg2:s32",
				 operand->field ? "a dereference" : "an argument");
	return 0;
}

int wc_spec_parse_operand(struct wc_operand *operand, char *text, struct wc_refusal *why)
{
	return parse_operand(operand, text, NULL, why);
}

int wc_spec_parse_values(struct wc_spec *spec, char *text, struct wc_refusal *why)
{
	size_t used = strlen(spec->value_names), room = sizeof(spec->value_names) - used;
	char *word;
	int err = 0;

	if ((size_t)snprintf(spec->value_names + used, room, "%s%s", used ? "," : "", text) >= room)
		return wc_refuse(why, -E2BIG, "value= has at most %d bytes", WC_MAX_NAME - 1);
	while (!err && (word = strsep(&text, ","))) {
		if (spec->nr_values == WC_MAX_VALUES)
			return wc_refuse(why, -E2BIG, "value= takes at most %d operands",
					 WC_MAX_VALUES);
		err = wc_spec_parse_operand(&spec->values[spec->nr_values++], word, why);
	}
	return err;
}

/* An operand that stands alone has no constant, and is compared with 0. */
static bool parse_integer(const char *text, s64 *number)
{
	unsigned long long big = 0;
	long long small;

	if (!kstrtoll(text, 0, &small))
		big = small;
	else if (*text && kstrtoull(text, 0, &big))
		return false;
	*number = (s64)big;
	return true;
}

/* Splits @clause out of the @text that it points into. */
static int parse_test(struct wc_test *test, const struct wc_clause *clause, char *text,
		      struct wc_refusal *why)
{
	char *operand = text + (clause->operand.text - text);
	char *constant = text + (clause->constant.text - text);
	const char *error;

	test->comparison = clause->comparison;
	memcpy(test->next, clause->next, sizeof(test->next));
	test->is_quoted = wc_clause_is_quoted(clause);
	error = wc_constant_text(clause->constant, constant);
	if (error)
		return wc_refuse(why, -EINVAL, "%s", error);
	if (strlen(constant) > WC_MAX_TEXT)
		return wc_refuse(why, -E2BIG, "a constant has at most %d bytes", WC_MAX_TEXT);
	test->text = constant;
	test->is_number = !test->is_quoted && parse_integer(constant, &test->constant);
	operand[clause->operand.len] = '\0';
	return parse_operand(&test->operand, operand, wc_clause_has_text(clause) ? "str" : NULL,
			     why);
}

int wc_spec_parse_tests(struct wc_spec *spec, char *text, struct wc_refusal *why)
{
	struct wc_clauses clauses;
	const char *error = wc_clauses_parse(&clauses, text);
	int err = 0;

	if (error)
		return wc_refuse(why, -EINVAL, "if=: %s", error);
	for (; !err && spec->nr_tests < clauses.count; spec->nr_tests++)
		err = parse_test(&spec->tests[spec->nr_tests], &clauses.of[spec->nr_tests], text,
				 why);
	return err;
}
