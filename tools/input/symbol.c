// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/symbol.h"
#include "trace/abi.h"
#include "util/scan.h"

struct span symbol_at(const char *p, const char *end)
{
	const char *stop = scan_until(p, end, " ");

	if (!is_name_char(*p) && *p != WC_UNKNOWN[0])
		return (struct span){ p, 0 };

	if (stop[0] == ' ' && stop[1] == '[' && is_name_char(stop[-1])) {
		const char *bracket = scan_until(stop, end, "]");

		if (bracket < end)
			stop = bracket + 1;
	}
	if (!take(&stop, WC_TAIL_SUFFIX))
		while (stop[-1] == ',' || stop[-1] == '"' || stop[-1] == ';' || stop[-1] == ':' ||
		       stop[-1] == ')')
			stop--;
	return span_between(p, stop);
}

struct span symbol_in_chain(const char *p, const char *end)
{
	struct span symbol = symbol_at(p, end);
	size_t len = scan_until(p, end, " <,(") - p;

	if (len < symbol.len && p[len] != ' ')
		symbol.len = len;
	return symbol;
}

bool symbol_is_name(struct span symbol)
{
	const char *p = skip_name(symbol.at);

	return p > symbol.at && !is_digit(*symbol.at) && *symbol.at != '.' && p[-1] != '.' &&
	       (p == span_end(symbol) || starts_with(p, " ["));
}
