// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/value_names.h"
#include "util/array.h"
#include "util/row.h"

struct probe_values {
	struct value_names of[WC_MAX_VALUES];
	char name[];
};

static void forget(struct value_names *names)
{
	free(names->label);
	free(names->table.of);
	*names = (struct value_names){};
}

/* Copies the entries and their texts into one allocation. */
static struct wc_name *copy_entries(const struct wc_name_table *table)
{
	size_t size = table->count * sizeof(*table->of) + 1;
	struct wc_name *copy;
	char *text;

	for (unsigned int i = 0; i < table->count; i++)
		size += table->of[i].text.len;
	copy = malloc(size);
	if (!copy)
		return NULL;
	text = (char *)(copy + table->count);
	for (unsigned int i = 0; i < table->count; i++) {
		copy[i] = table->of[i];
		copy[i].text.text = text;
		text = mempcpy(text, table->of[i].text.text, table->of[i].text.len);
	}
	return copy;
}

int legend_set(struct legend *legend, struct span probe, unsigned int index, struct span label,
	       const struct wc_name_table *table)
{
	struct probe_values *values = map_intern(&legend->probes, struct probe_values, name, probe.at, probe.len);
	struct value_names names = { strndup(label.at, label.len), *table };

	names.table.of = copy_entries(table);
	if (!values || !names.label || !names.table.of) {
		forget(&names);
		return -ENOMEM;
	}
	forget(&values->of[index]);
	values->of[index] = names;
	return 0;
}

/* Reads "NUMBER:NAME,...". */
static int read_entries(struct span list, struct array *entries)
{
	for (const char *p = list.at, *end; p && p < span_end(list); p = end + 1) {
		struct wc_name *entry = array_add(entries, sizeof(*entry));

		if (!entry)
			return -ENOMEM;
		end = memchr(p, ',', span_end(list) - p) ?: span_end(list);
		if (!take_integer(&p, &entry->number) || !take(&p, ":") || p >= end)
			return -EBADMSG;
		entry->text = (struct wc_slice){ p, end - p };
	}
	return 0;
}

int legend_read(struct legend *legend, char *line, char *end)
{
	struct wc_name_table table = {};
	struct array entries = {};
	struct span probe, label;
	struct fields fields;
	s64 index;
	int err;

	if (!fields_parse(&fields, line, end))
		return -EBADMSG;
	probe = fields_text(&fields, "probe");
	label = fields_text(&fields, "label");
	index = fields_number(&fields, "index");
	table.are_flags = fields_number_or(&fields, "flags", 0);
	table.has_errnos = fields_number_or(&fields, "errnos", 0);
	if (fields.invalid || index < 1 || index > WC_MAX_VALUES)
		return -EBADMSG;

	err = read_entries(fields_find(&fields, "names"), &entries);
	table.of = entries.items;
	table.count = entries.count;
	err = err ?: legend_set(legend, probe, index - 1, label, &table);
	free(entries.items);
	return err;
}

static void print_escaped(FILE *out, const char *text, size_t len)
{
	for (const u8 *p = (const u8 *)text; len--; p++)
		fputs(row_escape(*p, "").text, out);
}

static void print_value(FILE *out, const struct probe_values *values, unsigned int index)
{
	const struct value_names *names = &values->of[index];
	const char *lead = " names=";

	fputs(VALUES_COMMENT "probe=", out);
	print_escaped(out, values->name, strlen(values->name));
	fprintf(out, " index=%u label=", index + 1);
	print_escaped(out, names->label, strlen(names->label));
	fprintf(out, "%s%s", names->table.are_flags ? " flags=1" : "",
		names->table.has_errnos ? " errnos=1" : "");
	for (unsigned int i = 0; i < names->table.count; i++) {
		const struct wc_name *entry = &names->table.of[i];

		/* A comma would end the name, so its number goes without one. */
		if (memchr(entry->text.text, ',', entry->text.len))
			continue;
		fprintf(out, "%s%lld:", lead, entry->number);
		print_escaped(out, entry->text.text, entry->text.len);
		lead = ",";
	}
	fputc('\n', out);
}

void legend_print(FILE *out, const struct legend *legend)
{
	const struct probe_values *values;

	map_for_each(values, &legend->probes)
		for (unsigned int i = 0; i < WC_MAX_VALUES; i++)
			if (values->of[i].label)
				print_value(out, values, i);
}

const struct value_names *legend_find(const struct legend *legend, struct span probe,
				      unsigned int index)
{
	const struct probe_values *values = map_find(&legend->probes, probe.at, probe.len);

	return values && index < WC_MAX_VALUES && values->of[index].label ? &values->of[index] : NULL;
}

struct value_name value_name(const struct value_names *names, s64 number)
{
	struct value_name name;

	if (!names || !wc_name_spell(&names->table, number, name.text, sizeof(name.text)))
		*name.text = '\0';
	return name;
}

void legend_free(struct legend *legend)
{
	struct probe_values *values;

	map_for_each(values, &legend->probes)
		for (unsigned int i = 0; i < WC_MAX_VALUES; i++)
			forget(&values->of[i]);
	map_free(&legend->probes);
}
