// SPDX-License-Identifier: GPL-2.0-only
#include "module/spec/spec.h"
#include "properties.h"

static bool is_sound(const struct wc_operand *operand)
{
	return operand->arg < WC_MAX_ARGS && operand->nr_derefs <= WC_MAX_DEREFS &&
	       (operand->type.size || !operand->nr_derefs) && operand->type.size <= sizeof(u64) &&
	       operand->form <= WC_AS_SYMBOL && (!operand->addend || operand->form == WC_AS_STRING);
}

/* A hit follows the jumps with no check, so each must lead on, and each test must be reached. */
static const char *check_tests(const struct wc_spec *spec)
{
	u32 reached = 1;

	for (unsigned int i = 0; i < spec->nr_tests; i++) {
		const struct wc_test *test = &spec->tests[i];

		if (!is_sound(&test->operand) || test->comparison >= WC_NR_COMPARISONS)
			return "a comparison cannot be evaluated";
		if (strlen(test->text) > WC_MAX_TEXT || (test->is_number && test->is_quoted))
			return "a constant is too long, or is both a number and a string";
		if (!(reached >> i & 1) || test->next[0] == test->next[1])
			return "a comparison has no effect";
		for (int result = 0; result < 2; result++) {
			unsigned int to = test->next[result];

			if (to != WC_ACCEPT && to != WC_REJECT && (to <= i || to >= spec->nr_tests))
				return "a jump leads back, or out of the condition";
			reached |= 1U << to;
		}
	}
	return NULL;
}

static const char *check_values(const struct wc_spec *spec)
{
	unsigned int names = !!*spec->value_names;

	for (const char *p = spec->value_names; *p; p++)
		names += *p == ',';
	if (names != spec->nr_values)
		return "values= would not name each value";
	for (unsigned int i = 0; i < spec->nr_values; i++)
		if (!is_sound(&spec->values[i]))
			return "a value cannot be read";
	return NULL;
}

static const char *check_accepted(const struct wc_spec *spec)
{
	if (spec->level > WC_MAX_LEVEL || spec->depth > WC_MAX_DEPTH ||
	    spec->nr_tests > WC_MAX_TESTS || spec->nr_values > WC_MAX_VALUES ||
	    spec->calls > WC_MAX_CALLS)
		return "a number is past its limit";
	if (!is_sound(&spec->key) || !is_sound(&spec->release_key))
		return "a key cannot be read";
	if (!*spec->name || strlen(spec->name) >= WC_MAX_NAME || strpbrk(spec->name, " =;\\"))
		return "the name would not stay one field of a row";
	for (const char *p = spec->line; *p; p++)
		if (iscntrl((u8)*p))
			return "the line would not stay one row of the probes file";
	return check_values(spec) ?: check_tests(spec);
}

static bool has_same_tests(const struct wc_spec *a, const struct wc_spec *b)
{
	bool same = a->nr_tests == b->nr_tests;

	for (unsigned int i = 0; same && i < a->nr_tests; i++)
		same = !strcmp(a->tests[i].text, b->tests[i].text) &&
		       a->tests[i].comparison == b->tests[i].comparison &&
		       !memcmp(a->tests[i].next, b->tests[i].next, sizeof(a->tests[i].next));
	return same;
}

static const char *check_written_back(const struct wc_spec *spec)
{
	size_t len = strlen(spec->line);
	struct wc_spec *again = calloc(1, wc_spec_size(len));
	struct wc_refusal why;
	bool same;

	same = !wc_spec_parse(again, spec->line, len, &why) && again->kind == spec->kind &&
	       again->given == spec->given && !strcmp(again->line, spec->line) &&
	       !strcmp(again->name, spec->name) && !strcmp(again->value_names, spec->value_names) &&
	       has_same_tests(again, spec);
	free(again);
	return same ? NULL : "the line does not mean the same when it is written back";
}

const char *check_line(const char *line, size_t len)
{
	struct wc_spec *spec = calloc(1, wc_spec_size(len));
	struct wc_refusal why = {};
	const char *broken = NULL;

	if (wc_spec_parse(spec, line, len, &why))
		broken = *why.reason ? NULL : "it was refused with no reason";
	else if (spec->kind == WC_SPEC_PROBE || spec->kind == WC_SPEC_WATCH)
		broken = check_accepted(spec) ?: check_written_back(spec);
	free(spec);
	return broken;
}
