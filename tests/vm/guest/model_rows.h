/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads the lines of /proc/whocalled/holders and of wc_model's ledger, which have the same fields. */
#ifndef WC_GUEST_MODEL_ROWS_H
#define WC_GUEST_MODEL_ROWS_H

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FIELDS 32

struct row {
	char *line;
	char *words;			/* a copy of @line, cut up */
	const char *fields[MAX_FIELDS + 1];
	const char *function, *module;	/* of the caller, or NULL */
	bool is_judged;
};

struct rows {
	struct row *row;
	int count;
};

/* Returns NULL if the row has no such field, or an empty one. */
static const char *text_of(const struct row *row, const char *key)
{
	size_t length = strlen(key);

	for (const char *const *field = row->fields; *field; field++)
		if (!strncmp(*field, key, length) && (*field)[length] == '=' && (*field)[length + 1])
			return *field + length + 1;
	return NULL;
}

static long number_or(const struct row *row, const char *key, long otherwise)
{
	const char *text = text_of(row, key);
	long number;
	char *end;

	if (!text)
		return otherwise;
	number = strtol(text, &end, 10);
	if (*end)
		errx(2, "%s= is no number in: %s", key, row->line);
	return number;
}

static long number_of(const struct row *row, const char *key)
{
	if (!text_of(row, key))
		errx(2, "no %s= in: %s", key, row->line);
	return number_or(row, key, 0);
}

/* Takes "function[.cold][+0x1/0x2][ [module]]", in which the function may be "?". */
static void parse_caller(struct row *row, char *caller)
{
	char *stack = strstr(caller, " stack="), *module;

	if (stack)
		*stack = '\0';
	module = strchr(caller, '[');
	if (module) {
		row->module = ++module;
		module[strcspn(module, "]")] = '\0';
	}
	caller[strcspn(caller, "+. ")] = '\0';
	row->function = strcmp(caller, "?") ? caller : NULL;
}

static void parse_row(struct row *row, const char *line)
{
	char *rest, *caller;
	int count = 0;

	*row = (struct row){ .line = strdup(line), .words = strdup(line) };
	if (!row->line || !row->words)
		err(2, "strdup");
	caller = strstr(row->words, " caller=");
	if (caller) {
		*caller = '\0';
		parse_caller(row, caller + strlen(" caller="));
	}
	for (rest = row->words; rest; row->fields[count++] = strsep(&rest, " "))
		if (count == MAX_FIELDS)
			errx(2, "too many fields in: %s", line);
}

static struct rows read_rows(const char *path)
{
	FILE *file = fopen(path, "r");
	struct rows rows = {};
	char *line = NULL;
	size_t size;

	if (!file)
		err(2, "%s", path);
	while (getline(&line, &size, file) > 0) {
		line[strcspn(line, "\n")] = '\0';
		rows.row = reallocarray(rows.row, rows.count + 1, sizeof(*rows.row));
		if (!rows.row)
			err(2, "reallocarray");
		parse_row(&rows.row[rows.count++], line);
	}
	if (ferror(file))
		err(2, "%s", path);
	if (!rows.count)
		errx(2, "%s is empty", path);
	free(line);
	fclose(file);
	return rows;
}

static void free_rows(struct rows rows)
{
	for (int i = 0; i < rows.count; i++) {
		free(rows.row[i].line);
		free(rows.row[i].words);
	}
	free(rows.row);
}

#define for_each_row(each, rows) \
	for (struct row *each = (rows).row; each < (rows).row + (rows).count; each++)

#endif
