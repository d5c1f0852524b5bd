// SPDX-License-Identifier: GPL-2.0-or-later
#include "input/symbol.h"
#include "input/value_fields.h"
#include "input/values.h"
#include "util/scan.h"

/* Returns where the number of the field @name ends in @text, or NULL if it has none. */
static const char *find_number(struct span text, const char *name, s64 *value)
{
	for (const char *at = text.at; (at = scan_find(at, span_end(text), name)); at++) {
		const char *p = at + strlen(name);

		if (!starts_word(text.at, at) || (*p != '=' && *p != ' ' && *p != ':'))
			continue;
		p = skip_spaces(p + 1);
		/* Hex with no prefix, as in a pointer, is not to be taken for decimal. */
		if (!(p[0] == '0' && is_digit(p[1])) && take_integer(&p, value) && !is_name_char(*p))
			return p;
	}
	return NULL;
}

__flatten __noinline int value_fields_read(struct reader *reader, struct slot *slot, struct span text,
					   bool are_sums)
{
	const char *const *names = reader->options->value_fields;
	struct tally tallies[WC_MAX_VALUES];

	for (int i = 0; i < WC_MAX_VALUES && names[i]; i++) {
		s64 value;
		const char *end = find_number(text, names[i], &value);

		tallies[i] = slot->record.tally;
		if (!end)
			continue;
		if (end == reader->cut_at)
			return -ENODATA;
		if (are_sums) {
			tallies[i].sum = value;
			tallies[i].flags = TALLY_SUM;
		} else {
			tally_set_value(&tallies[i], value);
		}
	}
	return *names ? values_of_fields(reader, tallies, slot) : 0;
}
