/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a symbol in a line of text ends, and whether it is surely one. */
#ifndef WHOCALLED_INPUT_SYMBOL_H
#define WHOCALLED_INPUT_SYMBOL_H

#include "util/span.h"

/* The symbol that begins at @p, with its module. Its len is 0 if there is none. @end has a NUL. */
struct span symbol_at(const char *p, const char *end);

/* As symbol_at(), for a symbol that "<-", "," or "(" may join to what follows with no space. */
struct span symbol_in_chain(const char *p, const char *end);

/* Whether it is spelled as a function with no offset: "name", or "name [module]". */
bool symbol_is_name(struct span symbol);

static inline bool symbol_has_offset(struct span symbol)
{
	const char *plus = memchr(symbol.at, '+', symbol.len);

	return plus && starts_with(plus, "+0x");
}

/* An offset or a kernel address shows that the word is a code location, and not free text. */
static inline bool symbol_is_code(struct span symbol)
{
	return symbol_has_offset(symbol) || starts_with(symbol.at, "0xff") ||
	       starts_with(symbol.at, "ffff");
}

/* A plain number, as in "caller=1", is a flag or a pid and not a code location. */
static inline bool symbol_is_number(struct span symbol)
{
	return is_digit(*symbol.at) && symbol.len < 8;
}

/* Whether @p, which points into @text, is at the start of a word. */
static inline bool starts_word(const char *text, const char *p)
{
	return p == text || p[-1] == ' ' || p[-1] == ',' || p[-1] == '(';
}

#endif /* WHOCALLED_INPUT_SYMBOL_H */
