// SPDX-License-Identifier: GPL-2.0-or-later
/* Finds a field's table of names in an event's format, and works out the table's values. */
#include "condition.h"
#include "print_format.h"

/* Parentheses, casts and operators inside each other. This bounds the use of the stack. */
#define MAX_DEPTH 40

struct reader {
	const struct wc_format_query *query;
	const char *at;
	__u64 field;		/* the value that the field stands for */
	unsigned int depth;
	bool has_field;		/* the expression named it */
	bool failed;
};

enum operator { OR, XOR, AND, LEFT, RIGHT, PLUS, MINUS, TIMES, NR_OPERATORS };

static const struct {
	const char *token;
	unsigned int precedence;
} operators[NR_OPERATORS] = {
	[OR] = { "|", 1 }, [XOR] = { "^", 2 }, [AND] = { "&", 3 }, [LEFT] = { "<<", 4 },
	[RIGHT] = { ">>", 4 }, [PLUS] = { "+", 5 }, [MINUS] = { "-", 5 }, [TIMES] = { "*", 6 },
};

static bool is_between(char c, char first, char last)
{
	return c >= first && c <= last;
}

static bool is_word_char(char c)
{
	return c == '_' || is_between(c, '0', '9') || is_between(c, 'a', 'z') ||
	       is_between(c, 'A', 'Z');
}

static const char *past_blanks(const char *at)
{
	while (*at == ' ')
		at++;
	return at;
}

static bool take(struct reader *reader, const char *token)
{
	reader->at = past_blanks(reader->at);
	if (strncmp(reader->at, token, strlen(token)))
		return false;
	reader->at += strlen(token);
	return true;
}

static struct wc_slice take_word(struct reader *reader)
{
	const char *start = past_blanks(reader->at);

	for (reader->at = start; is_word_char(*reader->at); reader->at++)
		;
	return (struct wc_slice){ start, reader->at - start };
}

/* Takes a string that has no escapes and is not blank, without the spaces that pad it. */
static bool take_string(struct reader *reader, struct wc_slice *text)
{
	if (!take(reader, "\""))
		return false;
	*text = (struct wc_slice){ reader->at, strcspn(reader->at, "\"\\") };
	reader->at += text->len;
	while (text->len && text->text[text->len - 1] == ' ')
		text->len--;
	return text->len && *reader->at == '"' && take(reader, "\"");
}

/*
 * Takes the rest of a cast such as "(unsigned long)". One word in parentheses may also be a
 * constant, which is followed by an operator and not by an operand.
 */
static bool take_cast(struct reader *reader)
{
	struct reader ahead = *reader;
	unsigned int words = 0;
	char next;

	if (is_between(*past_blanks(ahead.at), '0', '9'))
		return false;
	while (take_word(&ahead).len)
		words++;
	if (!words || !take(&ahead, ")"))
		return false;
	next = *past_blanks(ahead.at);
	if (words == 1 && next != '(' && next != '~' && !is_word_char(next))
		return false;
	reader->at = ahead.at;
	return true;
}

/* @word is a literal of C, such as 12, 017 or 0x400u. */
static __u64 literal(struct reader *reader, struct wc_slice word)
{
	bool is_hex = word.len > 2 && *word.text == '0' && (word.text[1] | ('a' - 'A')) == 'x';
	unsigned int base = is_hex ? 16 : *word.text == '0' ? 8 : 10;
	size_t i = is_hex ? 2 : 0;
	__u64 value = 0;

	for (; i < word.len && wc_hex_digit(word.text[i]) < base; i++)
		value = value * base + wc_hex_digit(word.text[i]);
	for (; i < word.len; i++)
		reader->failed |= !strchr("uUlL", word.text[i]);
	return value;
}

static __u64 take_leaf(struct reader *reader)
{
	const struct wc_format_query *query = reader->query;
	struct wc_slice word;
	__s64 value = 0;

	if (take(reader, "REC->")) {
		reader->has_field = wc_slice_is(take_word(reader), query->field);
		reader->failed |= !reader->has_field;
		return reader->field;
	}
	word = take_word(reader);
	if (word.len && is_between(*word.text, '0', '9'))
		return literal(reader, word);
	if (!word.len || !query->resolve || !query->resolve(query->data, word, &value))
		reader->failed = true;
	return value;
}

static __u64 apply(enum operator operator, __u64 a, __u64 b)
{
	switch (operator) {
	case OR:
		return a | b;
	case XOR:
		return a ^ b;
	case AND:
		return a & b;
	case LEFT:
		return b < 8 * sizeof(a) ? a << b : 0;
	case RIGHT:
		return b < 8 * sizeof(a) ? a >> b : 0;
	case PLUS:
		return a + b;
	case MINUS:
		return a - b;
	default:
		return a * b;
	}
}

/* Takes a term, and then the operators that bind more tightly than @precedence. */
/* NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it. */
static __u64 take_expression(struct reader *reader, unsigned int precedence)
{
	const unsigned int tightest = operators[TIMES].precedence;
	unsigned int i = 0;
	__u64 value;

	reader->failed |= reader->depth == MAX_DEPTH;
	if (reader->failed)
		return 0;
	reader->depth++;
	if (take(reader, "-")) {
		value = -take_expression(reader, tightest);
	} else if (take(reader, "~")) {
		value = ~take_expression(reader, tightest);
	} else if (!take(reader, "(")) {
		value = take_leaf(reader);
	} else if (take_cast(reader)) {
		value = take_expression(reader, tightest);
	} else {
		value = take_expression(reader, 0);
		reader->failed |= !take(reader, ")");
	}
	while (i < NR_OPERATORS && !reader->failed) {
		if (operators[i].precedence > precedence && take(reader, operators[i].token)) {
			value = apply(i, value, take_expression(reader, operators[i].precedence));
			i = 0;
		} else {
			i++;
		}
	}
	reader->depth--;
	return value;
}

/* Works out the expression at @at, with @field for the field. */
static __u64 evaluate(struct reader *reader, const char *at, __u64 field)
{
	*reader = (struct reader){ .query = reader->query, .at = at, .field = field };
	return take_expression(reader, 0);
}

/* Returns the first of @stops that is outside strings and inner parentheses, or else the NUL. */
static const char *skip_to(const char *at, const char *stops)
{
	int depth = 0;

	for (; *at && (depth || !strchr(stops, *at)); at += !!*at) {
		depth += (*at == '(') - (*at == ')');
		if (*at == '"')
			at = wc_quote_end(at);
	}
	return at;
}

const char *wc_format_next(const char *at)
{
	at = skip_to(at, ",");
	return *at ? past_blanks(at + 1) : NULL;
}

unsigned int wc_format_room(const char *format)
{
	unsigned int room = 1;

	for (; *format; format++)
		room += *format == '{';
	return room;
}

/* An argument of the form "[GUARD ?] __print_KIND(SUBJECT, ENTRIES) [: "TEXT"]". */
struct call {
	const char *guard;	/* NULL if there is none */
	const char *subject;
	bool are_flags;
};

/* Whether the argument at @at is such a call, on the field alone. */
static bool find_call(struct reader *reader, const char *at, struct call *call)
{
	/* Any number of parentheses may enclose it all. */
	for (;; at = past_blanks(at + 1)) {
		const char *mark = skip_to(at, "?,)");

		call->guard = *mark == '?' ? at : NULL;
		reader->at = call->guard ? mark + 1 : at;
		while (call->guard && take(reader, "("))
			;
		call->are_flags = take(reader, "__print_flags");
		if (call->are_flags || take(reader, "__print_symbolic"))
			break;
		if (*at != '(')
			return false;
	}
	take(reader, "_u64");
	if (!take(reader, "("))
		return false;
	call->subject = reader->at;
	evaluate(reader, call->subject, 0);
	return !reader->failed && reader->has_field && take(reader, ",");
}

/* Whether the guard can be worked out, and comes to @wanted when the field is @number. */
static bool guard_is(struct reader *reader, const struct call *call, __u64 number, bool wanted)
{
	if (!call->guard)
		return wanted;
	return !!evaluate(reader, call->guard, number) == wanted && !reader->failed &&
	       take(reader, "?");
}

static void read_table(struct reader *reader, const struct call *call, struct wc_name_table *table)
{
	const char *at = skip_to(call->subject, "{)");
	struct wc_name name;

	table->are_flags = call->are_flags;
	for (; *at == '{'; at = skip_to(at + 1, "{)")) {
		name.number = (__s64)evaluate(reader, at + 1, 0);
		if (!reader->failed && take(reader, ",") && take_string(reader, &name.text) &&
		    take(reader, "}") && guard_is(reader, call, name.number, true) &&
		    (__s64)evaluate(reader, call->subject, name.number) == name.number)
			table->of[table->count++] = name;
	}

	/* What is printed in place of the flags when none is set is the name of 0. */
	if (!table->count || !guard_is(reader, call, 0, false))
		return;
	reader->at = at;
	while (take(reader, ")"))
		;
	name.number = 0;
	if (take(reader, ":") && take_string(reader, &name.text))
		table->of[table->count++] = name;
}

void wc_format_names(const struct wc_format_query *query, struct wc_name_table *table)
{
	struct reader reader = { .query = query };
	struct call call, only = {};
	const char *at = query->format;

	while ((at = wc_format_next(at))) {
		if (!find_call(&reader, at, &call))
			continue;
		if (only.subject)
			return;
		only = call;
	}
	if (only.subject)
		read_table(&reader, &only, table);
}
