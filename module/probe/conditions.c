// SPDX-License-Identifier: GPL-2.0-only
/* Sets comparisons up, and makes those that take more than one load. */
#include <linux/ctype.h>

#include "../symbol/lookup.h"
#include "../symbol/names.h"
#include "conditions.h"
#include "text.h"

static enum wc_outcome match_rest(const struct wc_condition *test, char *text, unsigned int len)
{
	text[min_t(unsigned int, len, WC_MAX_TEXT)] = '\0';
	if (test->rest == WC_REST_SYMBOL)
		return !strcmp(test->pattern, text) || wc_name_matches(test->pattern, text);
	if (len <= WC_MAX_TEXT)
		return glob_match(test->pattern, text);
	/* The end of the string is unknown, so only a match that allows any end is sure. */
	return strchr(test->pattern, '\0')[-1] == '*' && glob_match(test->pattern, text) ?
	       WC_TRUE : WC_UNDECIDED;
}

static __always_inline enum wc_outcome test_text(const struct wc_condition *test,
						 struct wc_hit *hit)
{
	unsigned int literal = test->literal, i;
	char *text = (char *)hit->key.frames;
	int len;

	len = wc_text_read(&test->operand, hit, text,
			   test->rest > WC_REST_ANY ? WC_TEXT_CUT : round_up(literal + 1, 8));
	if (unlikely(len < 0))
		return WC_FAULT;
	if (len < literal || (test->rest == WC_REST_NONE && len != literal))
		return WC_FALSE;
	for (i = 0; i < literal; i++)
		if (text[i] != test->pattern[i])
			return WC_FALSE;
	return test->rest > WC_REST_ANY ? match_rest(test, text, len) : WC_TRUE;
}

enum wc_outcome wc_condition_test(const struct wc_condition *test, struct wc_hit *hit)
{
	if (test->pattern)
		return test_text(test, hit);
	return wc_operand_read(&test->operand, hit) ? wc_condition_holds(test, hit->operand) :
						      WC_FAULT;
}

bool wc_conditions_begin(const struct wc_condition *first, struct wc_hit *hit, u32 *early)
{
	unsigned long reached = BIT(0), outcomes;
	const struct wc_condition *test, *next;
	enum wc_outcome outcome;
	bool is_open = false;

	for (*early = 0; reached; reached &= reached - 1) {
		test = first + __ffs(reached);
		outcomes = BIT(WC_FALSE) | BIT(WC_TRUE);
		if (!wc_operand_is_late(&test->operand)) {
			outcome = wc_condition_test(test, hit);
			*early |= (u32)outcome << 2 * __ffs(reached);
			outcomes &= BIT(outcome);
			/* If the return leads here, it is counted as lost then. */
			is_open |= !outcomes;
		}
		for (; outcomes; outcomes &= outcomes - 1) {
			next = test->next[__ffs(outcomes)];
			is_open |= !next;
			if (next && next != WC_REJECTED)
				reached |= BIT(next - first);
		}
	}
	return is_open;
}

static void set_range(struct wc_condition *condition, enum wc_comparison is, u64 constant)
{
	const struct wc_operand *operand = &condition->operand;
	u64 bottom = operand->type.is_signed ? S64_MIN : 0;

	condition->is_word = operand->is_word;
	if (is == WC_AND) {
		/* The bits above a signed type's are copies of its sign. */
		condition->mask = (constant & operand->mask) |
				  (constant & ~operand->mask ? operand->sign : 0);
		return;
	}
	condition->mask = operand->mask;
	condition->sign = operand->sign;
	condition->least = (is == WC_LE || is == WC_GT ? bottom : constant) + operand->sign;
	if (is == WC_LE || is == WC_GT)
		condition->span = constant - bottom;
	else if (is == WC_GE || is == WC_LT)
		condition->span = bottom - 1 - constant;
}

static int set_pattern(struct wc_condition *condition, const struct wc_test *test,
		       struct wc_refusal *why)
{
	const char *text = test->text;

	if (test->comparison != WC_EQ && test->comparison != WC_NE && test->comparison != WC_GLOB)
		return wc_refuse(why, -EINVAL, "a string or a symbol is compared by ==, != or ~");
	condition->pattern = text;
	condition->literal = strcspn(text, test->comparison == WC_GLOB ? WC_GLOB_CHARS "\\" : "");
	if (condition->operand.form == WC_AS_SYMBOL)
		condition->rest = WC_REST_SYMBOL;
	else if (!strcmp(text + condition->literal, "*"))
		condition->rest = WC_REST_ANY;
	else if (text[condition->literal])
		condition->rest = WC_REST_GLOB;
	return 0;
}

static int on_found(void *data, unsigned long function, char *name)
{
	return -EEXIST;
}

/* A name that is no number's must be a function's, so that a misspelling is not a silent zero. */
static int set_function(struct wc_condition *condition, const struct wc_test *test,
			struct wc_refusal *why)
{
	const char *name = test->text;
	int err;

	if (isdigit(*name) || *name == '-' || *name == '+')
		return wc_refuse(why, -EINVAL, "'%s' is not an integer of 64 bits, nor an errno",
				 name);
	if (condition->operand.type.size != sizeof(long) || strpbrk(name, WC_GLOB_CHARS) ||
	    condition->operand.base == WC_BASE_DURATION)
		return wc_refuse(why, -EINVAL, "'%s' is not an integer, nor the name of one", name);
	err = wc_lookup(name, on_found, NULL);
	if (err != -EEXIST)
		return err ?: wc_refuse(why, -ENOENT,
					"'%s' is not an integer, and names no number or function",
					name);
	condition->operand.form = WC_AS_SYMBOL;
	return set_pattern(condition, test, why);
}

static bool find_number(const struct wc_operand *operand, const struct wc_tap *tap,
			const char *name, s64 *number)
{
	struct wc_names *names = wc_operand_names(operand, tap);
	bool found = wc_names_number(names, name, number);

	wc_names_free(names);
	return found;
}

static int bind(struct wc_condition *condition, const struct wc_test *test, struct wc_tap *tap,
		struct wc_refusal *why)
{
	struct wc_operand *operand = &condition->operand;
	s64 number = test->constant;
	int err = wc_operand_bind(operand, tap, why);

	if (err)
		return err;
	if (operand->form == WC_AS_STRING || (operand->form == WC_AS_SYMBOL && !test->is_number))
		return set_pattern(condition, test, why);
	if (test->is_quoted || test->comparison == WC_GLOB)
		return wc_refuse(why, -EINVAL, "quotes and ~ are for :str and :sym");
	if (!test->is_number) {
		if (!find_number(operand, tap, test->text, &number))
			return set_function(condition, test, why);
		number = wc_operand_cast(operand, number);
	}
	set_range(condition, test->comparison, number);
	return 0;
}

static const struct wc_condition *target_of(const struct wc_condition *conditions, u8 next)
{
	if (next == WC_REJECT)
		return WC_REJECTED;
	return next == WC_ACCEPT ? NULL : &conditions[next];
}

int wc_conditions_bind(struct wc_condition *conditions, const struct wc_spec *spec,
		       struct wc_tap *tap, struct wc_refusal *why)
{
	unsigned int i;
	int err = 0;

	for (i = 0; !err && i < spec->nr_tests; i++) {
		const struct wc_test *test = &spec->tests[i];
		enum wc_comparison is = test->comparison;
		bool negated = is == WC_NE || is == WC_GT || is == WC_LT || is == WC_AND;

		conditions[i] = (struct wc_condition){
			.operand = test->operand,
			.next[WC_FALSE] = target_of(conditions, test->next[negated]),
			.next[WC_TRUE] = target_of(conditions, test->next[!negated]),
		};
		err = bind(&conditions[i], test, tap, why);
	}
	return err;
}
