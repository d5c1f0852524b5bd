// SPDX-License-Identifier: GPL-2.0-or-later
/* Parses a condition by recursive descent, into comparisons that jump to each other. */
#include "condition.h"

#define SPELL(number)	#number
#define NUMBER(macro)	SPELL(macro)

/* Matched in order, so "<=" and ">=" must come before their prefixes "<" and ">". */
const char * const wc_comparisons[WC_NR_COMPARISONS] = {
	[WC_EQ] = "==", [WC_NE] = "!=", [WC_LE] = "<=", [WC_GE] = ">=",
	[WC_LT] = "<", [WC_GT] = ">", [WC_AND] = "&", [WC_GLOB] = "~",
};

struct parser {
	struct wc_clauses *clauses;
	const char *at;
	const char *error;	/* the first one */
	unsigned int depth;
};

/* The jumps out of part of a condition, by its result. Bit 2 * i + r is clause i's next[r]. */
struct exits {
	__u32 on[2];
};

static void fail(struct parser *parser, const char *error)
{
	parser->error = parser->error ?: error;
	parser->at = "";
}

static bool begins(const char *text, const char *token)
{
	return !strncmp(text, token, strlen(token));
}

static void skip_blanks(struct parser *parser)
{
	while (*parser->at == ' ' || *parser->at == '\t')
		parser->at++;
}

static bool take(struct parser *parser, const char *token)
{
	skip_blanks(parser);
	if (!begins(parser->at, token))
		return false;
	parser->at += strlen(token);
	return true;
}

static bool ends_clause(const char *at)
{
	return !*at || *at == ')' || begins(at, "&&") || begins(at, "||");
}

const char *wc_quote_end(const char *text)
{
	for (text++; *text && *text != '"'; text++)
		text += *text == '\\' && text[1];
	return text;
}

static struct wc_slice take_operand(struct parser *parser)
{
	const char *start = parser->at;

	while (!strchr("=!<>&~|()\" \t", *parser->at))
		parser->at += 1 + begins(parser->at, "->");
	if (parser->at == start)
		fail(parser, "an operand is missing");
	return (struct wc_slice){ start, parser->error ? 0 : parser->at - start };
}

static struct wc_slice take_constant(struct parser *parser)
{
	const char *start, *end;

	skip_blanks(parser);
	start = parser->at;
	end = start;
	if (*start == '"') {
		end = wc_quote_end(start);
		if (*end)
			parser->at = ++end;
		else
			fail(parser, "a string has no closing quote");
	} else {
		for (; !ends_clause(parser->at); parser->at++)
			if (*parser->at != ' ' && *parser->at != '\t')
				end = parser->at + 1;
	}
	if (end == start)
		fail(parser, "a comparison needs a constant on its right");
	return (struct wc_slice){ start, end - start };
}

static struct exits parse_clause(struct parser *parser)
{
	unsigned int index = parser->clauses->count, is = 0;
	struct wc_clause *clause = &parser->clauses->of[index];

	if (index == WC_MAX_TESTS) {
		fail(parser, "a condition has at most " NUMBER(WC_MAX_TESTS) " comparisons");
		return (struct exits){};
	}
	parser->clauses->count++;
	clause->operand = take_operand(parser);
	clause->constant = (struct wc_slice){ clause->operand.text + clause->operand.len, 0 };
	clause->comparison = WC_NE;
	skip_blanks(parser);
	if (!ends_clause(parser->at)) {
		while (is < WC_NR_COMPARISONS && !take(parser, wc_comparisons[is]))
			is++;
		if (is == WC_NR_COMPARISONS)
			fail(parser, "an operand needs one of == != < <= > >= & ~ after it");
		clause->comparison = is;
		clause->constant = take_constant(parser);
	}
	return (struct exits){ { 1U << 2 * index, 2U << 2 * index } };
}

static void point(struct wc_clauses *clauses, __u32 jumps, unsigned int to)
{
	unsigned int bit;

	for (bit = 0; bit < 2 * clauses->count; bit++)
		if (jumps & 1U << bit)
			clauses->of[bit / 2].next[bit % 2] = to;
}

static struct exits parse_list(struct parser *parser, bool is_and);

/* NOLINTBEGIN(misc-no-recursion): WC_MAX_NESTING bounds it. */
static struct exits parse_term(struct parser *parser)
{
	struct exits exits = {};
	bool negated = false;

	while (take(parser, "!"))
		negated = !negated;
	if (!take(parser, "(")) {
		exits = parse_clause(parser);
	} else if (parser->depth == WC_MAX_NESTING) {
		fail(parser, "parentheses nest at most " NUMBER(WC_MAX_NESTING) " deep");
	} else {
		parser->depth++;
		exits = parse_list(parser, false);
		parser->depth--;
		if (!take(parser, ")"))
			fail(parser, "a ) is missing");
	}
	return (struct exits){ { exits.on[negated], exits.on[!negated] } };
}

/* An "and" goes on to its next part while they are true, and an "or" while they are false. */
static struct exits parse_list(struct parser *parser, bool is_and)
{
	struct exits exits = {}, part;

	do {
		point(parser->clauses, exits.on[is_and], parser->clauses->count);
		part = is_and ? parse_term(parser) : parse_list(parser, true);
		exits.on[is_and] = part.on[is_and];
		exits.on[!is_and] |= part.on[!is_and];
	} while (take(parser, is_and ? "&&" : "||"));
	return exits;
}

/* NOLINTEND(misc-no-recursion) */

const char *wc_clauses_parse(struct wc_clauses *clauses, const char *text)
{
	struct parser parser = { .clauses = clauses, .at = text };
	struct exits exits;

	_Static_assert(2 * WC_MAX_TESTS <= 8 * sizeof(exits.on[0]), "a bit for each jump");
	clauses->count = 0;
	exits = parse_list(&parser, false);
	if (*parser.at)
		fail(&parser, *parser.at == ')' ? "a ( is missing" : "&& or || is missing");
	point(clauses, exits.on[false], WC_REJECT);
	point(clauses, exits.on[true], WC_ACCEPT);
	return parser.error;
}

const char *wc_constant_text(struct wc_slice constant, char *to)
{
	bool quoted = constant.len && *constant.text == '"';
	const char *at = constant.text + quoted, *end = constant.text + constant.len - quoted;
	unsigned int byte;

	while (at < end) {
		if (*at != '\\') {
			*to++ = *at++;
		} else if (end - at >= 2 && (at[1] == '\\' || at[1] == '"')) {
			*to++ = at[1];
			at += 2;
		} else {
			byte = end - at >= 4 && at[1] == 'x' ?
			       wc_hex_digit(at[2]) << 4 | wc_hex_digit(at[3]) : 0;
			if (!byte || byte > 0xff)
				return "a backslash begins \\x01 to \\xff, \\\\ or \\\"";
			*to++ = (char)byte;
			at += 4;
		}
	}
	*to = '\0';
	return NULL;
}
