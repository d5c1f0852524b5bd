/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The grammar of conditions. What their operands and constants mean is left to the caller. */
#ifndef WHOCALLED_CONDITION_H
#define WHOCALLED_CONDITION_H

#include "../trace/abi.h"
#include "portable.h"

enum wc_comparison {
	WC_EQ, WC_NE, WC_LE, WC_GE, WC_LT, WC_GT, WC_AND, WC_GLOB, WC_NR_COMPARISONS
};

extern const char * const wc_comparisons[WC_NR_COMPARISONS];

/* Where the evaluation of a condition ends. Both are past the index of any clause. */
enum { WC_ACCEPT = WC_MAX_TESTS, WC_REJECT };

/* One comparison. An operand alone has WC_NE and an empty constant, which stands for 0. */
struct wc_clause {
	struct wc_slice operand;
	struct wc_slice constant;	/* with its quotes, if it has any */
	enum wc_comparison comparison;
	__u8 next[2];			/* by its result: a later clause, WC_ACCEPT or WC_REJECT */
};

static inline bool wc_clause_is_quoted(const struct wc_clause *clause)
{
	return clause->constant.len && *clause->constant.text == '"';
}

/* Whether @clause compares text, whatever its operand is. */
static inline bool wc_clause_has_text(const struct wc_clause *clause)
{
	return clause->comparison == WC_GLOB || wc_clause_is_quoted(clause);
}

/* The clauses are in the order of the text, and evaluation begins with the first. */
struct wc_clauses {
	unsigned int count;
	struct wc_clause of[WC_MAX_TESTS];
};

/**
 * wc_clauses_parse() - Split a condition into comparisons, and work out the jumps between them
 * @clauses: the result, which points into @text
 * @text: comparisons joined by "&&", "||", "!" and parentheses. Spaces may surround each part.
 *	  An operand may contain "->", and a constant a single "|".
 *
 * Context: Any.
 * Return: NULL, or what is wrong with @text.
 */
const char *wc_clauses_parse(struct wc_clauses *clauses, const char *text);

/**
 * wc_constant_text() - Read a constant as a string
 * @constant: a word, or a string in double quotes. Either may have \xHH, \\ and \" in it.
 * @to: receives the bytes and a NUL. It has room for @constant.len + 1, and may be @constant.text.
 *
 * Context: Any.
 * Return: NULL, or what is wrong with @constant.
 */
const char *wc_constant_text(struct wc_slice constant, char *to);

/* @text begins with a double quote. Returns where its closing quote is, or else its NUL. */
const char *wc_quote_end(const char *text);

#endif
