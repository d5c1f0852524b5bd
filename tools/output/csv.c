// SPDX-License-Identifier: GPL-2.0-or-later
/* CSV with one header. If there are several rowsets, the first column names each row's rowset. */
#include "output/escape.h"
#include "output/rowset_locks.h"
#include "output/rowset_values.h"
#include "util/row.h"

#define MAX_COLUMNS 160

struct csv {
	struct rowset_writer writer;
	struct nth_key columns[MAX_COLUMNS];
	size_t nr_columns;
	bool names_rowsets;
};

static void add_column(void *data, const char *name)
{
	struct csv *csv = data;

	for (size_t i = 0; i < csv->nr_columns; i++)
		if (!strcmp(csv->columns[i].text, name))
			return;
	csv->columns[csv->nr_columns++] = nth_key(name, 0);
}

static void add_columns(struct csv *csv, const char *const *names)
{
	for (; *names; names++)
		add_column(csv, *names);
}

static int print_text(FILE *out, const char *raw)
{
	char *text = escape_copy(raw, "");
	bool quoted;

	if (!text)
		return -ENOMEM;
	quoted = strpbrk(text, ",;\"");
	if (quoted)
		fputc('"', out);
	/* Stop a spreadsheet from evaluating the text as a formula. */
	if (*skip_spaces(text) && strchr("=+-@", *skip_spaces(text)))
		fputc('\'', out);
	for (const char *p = text; *p; p++) {
		if (*p == '"')
			fputc('"', out);
		fputc(*p, out);
	}
	if (quoted)
		fputc('"', out);
	free(text);
	return 0;
}

/* A stack's frames, the names of a row's tasks, or FROM_NS:COUNT for each bucket of durations. */
static int print_list(FILE *out, const json_t *list)
{
	char *text = NULL;
	size_t size, i;
	FILE *joined = open_memstream(&text, &size);
	json_t *item;
	int err;

	if (!joined)
		return -ENOMEM;
	json_array_foreach(list, i, item) {
		if (i)
			fputc(';', joined);
		if (json_object_get(item, "from_ns"))
			fprintf(joined, "%lld:%lld", json_integer_value(json_object_get(item, "from_ns")),
				json_integer_value(json_object_get(item, "count")));
		else
			escape_print(joined, json_string_value(json_object_get(item, "task") ?: item), ";");
	}
	err = fclose(joined) ? -ENOMEM : print_text(out, text);
	free(text);
	return err;
}

static int print_cell(FILE *out, const json_t *cell)
{
	if (json_is_string(cell))
		return print_text(out, json_string_value(cell));
	if (json_is_array(cell))
		return print_list(out, cell);

	if (json_is_integer(cell))
		fprintf(out, "%lld", json_integer_value(cell));
	else if (json_is_real(cell))
		fprintf(out, "%.3f", json_real_value(cell));
	else if (json_is_boolean(cell))
		fputc(json_is_true(cell) ? '1' : '0', out);
	return 0;
}

static int write_row(struct rowset_writer *writer, const struct rowset *rowset, json_t *row)
{
	const struct csv *csv = (struct csv *)writer;
	int err = 0;

	if (csv->names_rowsets)
		fprintf(writer->out, "%s,", rowset->name);
	for (size_t i = 0; i < csv->nr_columns && !err; i++) {
		err = print_cell(writer->out, json_object_get(row, csv->columns[i].text));
		fputc(i + 1 < csv->nr_columns ? ',' : '\n', writer->out);
	}
	return err;
}

int csv_write(FILE *out, const struct report *report, const struct layout *layout)
{
	struct csv csv = { .writer = { .row = write_row, .out = out } };
	const struct rowset *rowsets[MAX_ROWSETS];
	size_t nr_rowsets = rowsets_of(report, layout, rowsets);

	for (size_t i = 0; i < nr_rowsets; i++)
		add_columns(&csv, rowsets[i]->columns);
	/* These come last, so that no other column moves with what the input has. */
	if (layout->asks_cause || ((layout->by & KEY_CAUSE) && map_count(&report->causes)))
		add_columns(&csv, cause_columns);
	if (map_count(&report->names.interrupts) &&
	    ((layout->by & (KEY_TASK | KEY_PID)) || shows_holds(report, layout)))
		add_columns(&csv, interrupt_columns);
	if (shows_counts(report, layout))
		value_columns(report, add_column, &csv);
	if (report->holds.has_unloaded)
		add_column(&csv, "unloaded");
	if (map_count(&report->holds.blockers) && shows_holds(report, layout))
		add_columns(&csv, lock_columns);

	csv.names_rowsets = nr_rowsets > 1;
	if (csv.names_rowsets)
		fputs("table,", out);
	for (size_t i = 0; i < csv.nr_columns; i++)
		fprintf(out, "%s%c", csv.columns[i].text, i + 1 < csv.nr_columns ? ',' : '\n');
	return rowsets_write(&csv.writer, report, layout);
}
