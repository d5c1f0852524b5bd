// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/chain.h"
#include "input/symbol.h"

bool chain_take_link(const char **cursor)
{
	const char *p = *cursor;
	u64 n;

	while (*p == ' ' || *p == ',' || *p == '"')
		p++;
	if (p[0] == '<' && p[1] != '-')
		p = skip_spaces(strchrnul(p, ' '));

	if (take(&p, "<-"))
		p += strspn(p, "- ");
	else if (take(&p, "parent=") || (take(&p, "caller") && take_decimal(&p, &n) && take(&p, "=")))
		take(&p, "\"");
	else
		return false;
	*cursor = p;
	return true;
}

static int push_frame(struct reader *reader, struct origin *origin, struct span symbol)
{
	int err = 0;

	if (origin->depth < SLOT_FRAMES) {
		err = reader_site(reader, symbol, &origin->frames[origin->depth]);
		origin->depth += !err;
	}
	return err;
}

__noinline int chain_read(struct reader *reader, struct origin *origin, const char *p,
			  const char *end, u32 level)
{
	int err = 0;

	origin->first_level = level;
	do {
		struct span symbol = symbol_in_chain(p, end);

		/* __builtin_return_address() gives 0 past the end of the stack. */
		if (!symbol.len || symbol_is_number(symbol))
			break;
		err = push_frame(reader, origin, symbol);
		p = span_end(symbol);
	} while (!err && chain_take_link(&p));

	if (origin->depth + level > 1)
		origin->caller = origin->frames[1 - level];
	if (origin->depth < 2) {
		origin->depth = 0;
		origin->first_level = 0;
	}
	return origin->caller && err == -ENODATA ? 0 : err;
}

/* Returns where the symbol that ends before @arrow begins. */
static const char *symbol_before(const char *text, const char *arrow)
{
	const char *p = arrow;

	while (p > text && p[-1] == ' ')
		p--;
	if (p > text && p[-1] == ']')
		p = memrchr(text, ' ', p - text) ?: text;
	while (p > text && (is_name_char(p[-1]) || p[-1] == '+' || p[-1] == '/'))
		p--;
	return p;
}

/* trace_printk() puts its function's name first. trace-cmd puts that after the event's name. */
static bool is_printer(const struct kind *kind, const char *text, struct span name)
{
	return span_is(name, kind->name) || (!strncmp(text, name.at, name.len) && text[name.len] == ':');
}

/*
 * Audio routes, SCSI commands and changes of state have arrows too. Names with no offsets are
 * taken for functions only if they end the text, and either begin with the function that printed
 * them, or are three or more in lower case with an underscore among them.
 */
static bool is_chain_of_names(const struct kind *kind, const char *text, const char *first,
			      const char *end)
{
	const char *p = first;
	int count = 0;

	do {
		struct span name = symbol_in_chain(p, end);

		if (!symbol_is_name(name) || (*p >= 'A' && *p <= 'Z'))
			return false;
		p = span_end(name);
		count++;
	} while (chain_take_link(&p));

	return p == end && (is_printer(kind, text, symbol_in_chain(first, end)) ||
			    (count >= 3 && strchr(first, '_')));
}

int chain_read_arrows(struct reader *reader, struct origin *origin, const struct kind *kind,
		      const char *text, const char *end)
{
	const char *second = memchr(text, '<', end - text), *first;
	struct span callee, caller;

	second = second ? strstr(second, "<-") : NULL;
	if (!second)
		return 0;
	first = symbol_before(text, second);
	callee = symbol_in_chain(first, end);
	chain_take_link(&second);
	caller = symbol_in_chain(second, end);

	if (symbol_has_offset(caller) && !is_digit(*caller.at)) {
		if (!symbol_is_name(callee) && !symbol_is_code(callee))
			return chain_read(reader, origin, second, end, 1);
	} else if (!span_has(callee, "/0x") &&
		   (kind->spelling == SPELL_FREE_TEXT || !is_chain_of_names(kind, text, first, end))) {
		return 0;
	}
	return chain_read(reader, origin, first, end, 0);
}
