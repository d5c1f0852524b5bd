// SPDX-License-Identifier: GPL-2.0-only
/* Turns names into numbers, and back, by the table that a field has in its event's format. */
#include <linux/kernel.h>
#include <linux/trace_events.h>

#include "../../common/print_format.h"
#include "../base/table.h"
#include "../hook/events.h"
#include "names.h"

struct wc_names {
	struct wc_name_table table;
	/* A copy of the format follows these, as rows outlive the event's module. */
	struct wc_name entries[];
};

static const struct wc_name_table only_errnos = { .has_errnos = true };

static const struct wc_name_table *table_of(const struct wc_names *names)
{
	return names ? &names->table : &only_errnos;
}

struct wc_names *wc_names_new(const char *target, const char *field)
{
	struct wc_format_query query = { .field = { field, strlen(field) } };
	bool is_result = wc_names_a_result(query.field);
	struct wc_refusal ignored;
	struct wc_names *names;
	struct wc_event event;
	const char *format;
	unsigned int room;

	if (wc_event_find(target, &event, &ignored) || !event.call)
		return NULL;
	format = event.call->print_fmt;
	if (!is_result && !strstr(format, "__print_"))
		return NULL;

	room = wc_format_room(format);
	names = wc_table_alloc(1, struct_size(names, entries, room) + strlen(format) + 1);
	if (!names)
		return NULL;
	query.format = memcpy(names->entries + room, format, strlen(format));
	names->table = (struct wc_name_table){ .of = names->entries, .has_errnos = is_result };
	wc_format_names(&query, &names->table);
	if (is_result || names->table.count)
		return names;
	wc_names_free(names);
	return NULL;
}

void wc_names_free(struct wc_names *names)
{
	vfree(names);
}

static bool find_term(const struct wc_name_table *table, struct wc_slice term, s64 *number)
{
	char digits[sizeof("0xffffffffffffffff")] = "";

	if (wc_name_find(table, term, number))
		return true;
	if (term.len < sizeof(digits))
		memcpy(digits, term.text, term.len);
	return !kstrtoull(digits, 0, (u64 *)number);
}

bool wc_names_number(const struct wc_names *names, const char *name, s64 *number)
{
	const struct wc_name_table *table = table_of(names);
	const char *end;
	s64 bits;

	/* A name may have a | in it. */
	if (wc_name_find(table, (struct wc_slice){ name, strlen(name) }, number))
		return true;
	for (*number = 0; ; name = end + 1) {
		end = strchrnul(name, '|');
		if (!find_term(table, (struct wc_slice){ name, end - name }, &bits))
			return false;
		*number |= bits;
		if (!*end)
			return true;
	}
}

unsigned int wc_names_spell(const struct wc_names *names, s64 number, char *to, size_t size)
{
	return wc_name_spell(table_of(names), number, to, size);
}
