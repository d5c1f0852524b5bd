// SPDX-License-Identifier: GPL-2.0-or-later
#include "util/row.h"

static struct span unescape(char *start, const char *end)
{
	char *to = memchr(start, '\\', end - start);

	if (!to)
		return span_between(start, end);

	for (const char *from = to; from < end; to++) {
		if (end - from >= 4 && starts_with(from, "\\x")) {
			const char digits[] = { from[2], from[3], '\0' }, *p = digits;
			u64 byte;

			if (take_hex(&p, &byte) && !*p && byte) {
				*to = (char)byte;
				from += 4;
				continue;
			}
		}
		*to = *from++;
	}
	return span_between(start, to);
}

/* Keys are so short that this is faster than strcspn(). */
static char *key_end(char *p)
{
	while (*p > '=' || (*p && *p != '=' && *p != ' '))
		p++;
	return p;
}

static u64 bit_of(struct span key)
{
	return 1ULL << ((5 * (u8)key.at[0] + (u8)key.at[key.len - 1] + 11 * key.len) % 64);
}

bool fields_parse(struct fields *fields, char *line, char *end)
{
	fields->count = 0;
	fields->present = 0;
	fields->invalid = false;

	for (char *p = line, *stop; p < end; p = (char *)skip_spaces(stop)) {
		char *value = key_end(p);
		struct row_field field = { .key = span_between(p, value) };

		if (*value++ != '=' || !field.key.len)
			return false;

		if (span_is(field.key, "caller")) {
			stop = strstr(value, " stack=") ?: end;
			field.value = span_between(value, stop);
		} else if (span_is(field.key, "stack") || span_is(field.key, "reason")) {
			stop = end;
			field.value = span_between(value, stop);
		} else {
			stop = strchrnul(value, ' ');
			field.value = unescape(value, stop);
		}
		if (fields->count == MAX_ROW_FIELDS)
			return false;
		fields->list[fields->count++] = field;
		fields->present |= bit_of(field.key);
	}
	return fields->count;
}

struct span fields_find(const struct fields *fields, const char *key)
{
	size_t len = strlen(key);

	if (!(fields->present & bit_of((struct span){ key, len })))
		return (struct span){};
	for (size_t i = 0; i < fields->count; i++) {
		const struct row_field *field = &fields->list[i];

		if (field->key.len == len && field->key.at[0] == key[0] &&
		    !memcmp(field->key.at, key, len))
			return field->value;
	}
	return (struct span){};
}

struct span fields_text(struct fields *fields, const char *key)
{
	struct span text = fields_find(fields, key);

	fields->invalid |= !text.at;
	return text.at ? text : span_of("");
}

s64 fields_number_or(struct fields *fields, const char *key, s64 otherwise)
{
	struct span text = fields_find(fields, key);
	const char *p = text.at;
	s64 number = otherwise;

	if (p && (!take_integer(&p, &number) || p != span_end(text)))
		fields->invalid = true;
	return number;
}

s64 fields_number(struct fields *fields, const char *key)
{
	fields_text(fields, key);
	return fields_number_or(fields, key, 0);
}
