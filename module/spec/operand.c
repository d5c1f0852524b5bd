// SPDX-License-Identifier: GPL-2.0-only
/* Parses operands and conditions. */
#include <linux/ctype.h>
#include <linux/errno.h>
#include <linux/string.h>

#include "spec.h"

/* Matched in order, so "<=" and ">=" must come before their prefixes "<" and ">". */
static const char * const comparisons[WC_NR_COMPARISONS] = {
	[WC_EQ] = "==", [WC_NE] = "!=", [WC_LE] = "<=", [WC_GE] = ">=",
	[WC_LT] = "<", [WC_GT] = ">", [WC_AND] = "&",
};

static int parse_type(struct wc_type *type, const char *text, struct wc_refusal *why)
{
	unsigned int bits;

	if (!*text || !strchr("sux", *text) || kstrtouint(text + 1, 10, &bits) ||
	    (bits != 8 && bits != 16 && bits != 32 && bits != 64))
		return wc_refuse(why, -EINVAL, "a type is s8 to s64 or u8 to u64, not '%s'", text);
	type->size = bits / 8;
	type->is_signed = *text == 's';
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

int wc_spec_parse_operand(struct wc_operand *operand, char *text, struct wc_refusal *why)
{
	char *path = strsep(&text, ":");
	const char *word;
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
	if (text)
		return parse_type(&operand->type, text, why);
	if (operand->nr_derefs || !operand->field)
		return wc_refuse(why, -EINVAL, "%s needs a type, as in arg2:s32",
				 operand->field ? "a dereference" : "an argument");
	return 0;
}

static int parse_test(struct wc_test *test, char *text, struct wc_refusal *why)
{
	char *op = text + strcspn(text, "=!<>&");
	unsigned long long big;
	const char *number;
	long long small;
	unsigned int i;

	for (i = 0; i < WC_NR_COMPARISONS; i++)
		if (!strncmp(op, comparisons[i], strlen(comparisons[i])))
			break;
	if (i == WC_NR_COMPARISONS)
		return wc_refuse(why, -EINVAL, "'%s' needs one of == != < <= > >= &", text);
	test->comparison = i;
	number = op + strlen(comparisons[i]);
	if (!kstrtoll(number, 0, &small))
		test->constant = small;
	else if (!kstrtoull(number, 0, &big))
		test->constant = big;
	else
		return wc_refuse(why, -EINVAL, "'%s' is not an integer of 64 bits", number);
	*op = '\0';
	return wc_spec_parse_operand(&test->operand, text, why);
}

int wc_spec_parse_tests(struct wc_spec *spec, char *text, struct wc_refusal *why)
{
	char *next;
	int err;

	for (; text; text = next) {
		if (spec->nr_tests == WC_MAX_TESTS)
			return wc_refuse(why, -E2BIG, "if= takes at most %d comparisons",
					 WC_MAX_TESTS);
		next = strstr(text, "&&");
		if (next) {
			*next = '\0';
			next += 2;
		}
		err = parse_test(&spec->tests[spec->nr_tests++], text, why);
		if (err)
			return err;
	}
	return 0;
}
