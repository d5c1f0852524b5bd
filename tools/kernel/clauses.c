// SPDX-License-Identifier: GPL-2.0-or-later
#include "kernel/clauses.h"
#include "kernel/constant.h"

#define BLANKS " \t"

/* Copies @text without the blanks around "->" and ".", as a blank would end an operand. */
static void close_up(const char *text, struct words *words)
{
	for (const char *p = text, *end; *p; p = end) {
		const char *step = p + strspn(p, BLANKS);

		end = step;
		if (take(&end, "->") || take(&end, ".")) {
			words_add(words, "%.*s", (int)(end - step), step);
			end += strspn(end, BLANKS);
			continue;
		}
		end = *p == '"' ? wc_quote_end(p) : p;
		end += !!*end;
		words_add(words, "%.*s", (int)(end - p), p);
	}
}

/* Copies the operators and the parentheses that lie between two clauses. */
static void add_joint(struct words *words, const char *start, const char *end)
{
	for (; start < end; start++)
		if (!strchr(BLANKS, *start))
			words_add(words, "%c", *start);
}

/* An operand alone is tested against 0, or against the text that stands for nothing. */
static void add_alone(const struct operand *operand, struct words *words)
{
	bool negated = words->len && words->len < sizeof(words->text) && words->text[words->len - 1] == '!';

	words->len -= negated;
	operand_print(operand, words);
	words_add(words, "%s%s", wc_comparisons[negated ? WC_EQ : WC_NE],
		  operand->form == FORM_STRING ? "\"\"" : operand->form == FORM_SYMBOL ? "NULL" : "0");
}

static int add_clause(const struct scope *scope, const struct wc_clause *clause, struct words *words)
{
	struct words text = {}, constant = {};
	struct operand operand;
	int err;

	words_add(&text, "%.*s", (int)clause->operand.len, clause->operand.text);
	err = operand_parse(scope, text.text, wc_clause_has_text(clause), &operand);
	if (!err && !clause->constant.len) {
		add_alone(&operand, words);
	} else if (!err) {
		err = constant_format(scope, clause, &operand, &constant);
		operand_print(&operand, words);
		words_add(words, "%s%s", wc_comparisons[clause->comparison], constant.text);
	}
	operand_free(&operand);
	return err;
}

static int too_long(const struct scope *scope)
{
	return fail(scope->error, -E2BIG, "the condition is longer than the %d bytes that the module takes",
		    WC_MAX_LINE - 1);
}

static int add_condition(const struct scope *scope, const char *text, bool is_alone, struct words *words)
{
	struct wc_clauses clauses;
	struct words closed = {};
	const char *problem, *at = closed.text;
	bool encloses;
	int err = 0;

	close_up(text, &closed);
	if (closed.len == sizeof(closed.text))
		return too_long(scope);
	problem = wc_clauses_parse(&clauses, closed.text);
	if (problem)
		return fail(scope->error, -EINVAL, "in '%s', %s", text, problem);

	encloses = !is_alone && strstr(text, "||");
	words_add(words, "%s", encloses ? "(" : "");
	for (unsigned int i = 0; i < clauses.count && !err; i++) {
		const struct wc_clause *clause = &clauses.of[i];

		add_joint(words, at, clause->operand.text);
		err = add_clause(scope, clause, words);
		at = clause->constant.text + clause->constant.len;
	}
	add_joint(words, at, closed.text + closed.len);
	words_add(words, "%s", encloses ? ")" : "");
	return err;
}

int clauses_format(const struct scope *scope, const char *const *texts, size_t count, struct words *words)
{
	struct wc_clauses clauses;
	struct words whole = {};
	const char *problem;
	int err = 0;

	for (size_t i = 0; i < count && !err; i++) {
		words_add(&whole, "%s", i ? "&&" : "");
		err = add_condition(scope, texts[i], count == 1, &whole);
	}
	if (err)
		return err;
	if (whole.len == sizeof(whole.text))
		return too_long(scope);
	problem = wc_clauses_parse(&clauses, whole.text);
	if (problem)
		return fail(scope->error, -E2BIG, "the conditions are joined into one, and %s", problem);
	words_add(words, "%s", whole.text);
	return 0;
}
