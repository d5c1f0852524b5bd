// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Prometheus's text format. A metric is a column of a rowset, and its labels are
 * other columns. Rows that agree in those are merged, as a series may come only once.
 */
#include "output/escape.h"
#include "output/rowset.h"

#define LABELS(...) ((const char *const []){ __VA_ARGS__, NULL })

/* A cause's pid is left out, as it would begin a new series for each process. */
#define CAUSE "cause", "cause_module", "cause_site", "cause_kind", "cause_task"

static const char *const *const call_labels =
	LABELS("event", "target", "object", "caller", "module", "site", "task", "pid", "cpu", "value",
	       CAUSE);
static const char *const *const object_labels = LABELS("file", "watch", "object", "instance", "unit");
static const char *const *const hold_labels =
	LABELS("file", "watch", "object", "instance", "caller", "module", "owner", "site", "task",
	       "process", CAUSE);
static const char *const *const total_labels = LABELS("watch", "caller", "module", "site", CAUSE);

static const struct family {
	const char *name;	/* of a counter, if it ends in _total */
	const char *rowset, *column;
	const char *const *const *labels;
	const char *help;
	const char *unit;	/* if not NULL, only rows with this unit count */
	bool greatest;		/* merged rows give their greatest, not their sum */
} families[] = {
	{ "calls_total", "callers", "count", &call_labels, "Calls, by caller.", NULL, false },
	{ "call_values", "callers", "sum", &call_labels, "The sum of the calls' values.", NULL, false },
	{ "effective_value", "holders", "effective", &object_labels,
	  "What an object's holds come to. For a limit, -1 is none.", NULL, true },
	{ "live_holds", "holders", "holds", &hold_labels, "Holds now.", NULL, false },
	{ "winning_holds", "holders", "winner", &hold_labels,
	  "Holds that decide their object's effective value now.", NULL, false },
	{ "held_references", "holders", "value", &hold_labels,
	  "A caller's part of a usage count.", "", false },
	{ "live_bytes", "holders", "value", &hold_labels, "Memory not yet freed.", "B", false },
	{ "oldest_hold_seconds", "holders", "age_ns", &hold_labels,
	  "The age of the oldest live hold.", NULL, true },
	{ "holds_total", "totals", "holds", &total_labels, "Holds begun.", NULL, false },
	{ "held_seconds_total", "totals", "held_ns", &total_labels, "Time held.", NULL, false },
	{ "winning_seconds_total", "totals", "winning_ns", &total_labels,
	  "Time as the winner.", NULL, false },
	{ "longest_hold_seconds", "totals", "longest_ns", &total_labels,
	  "The longest hold.", NULL, true },
	{ "unchanged_calls_total", "totals", "unchanged", &total_labels,
	  "Calls that changed nothing.", NULL, false },
	{ "stray_releases_total", "totals", "stray", &total_labels,
	  "Releases with no acquire.", NULL, false },
};

struct series {
	s64 value;
	bool seen;
	char labels[];
};

struct exposition {
	struct rowset_writer writer;
	struct map series[ARRAY_SIZE(families)];
};

static int print_label(FILE *out, const char *name, const json_t *cell)
{
	char *text = escape_copy(json_string_value(cell) ?: "", "");

	if (!text)
		return -ENOMEM;
	if (*text || json_is_integer(cell)) {
		/* Prometheus has a label "instance" of its own, for the machine. */
		fprintf(out, "%s%s=\"", ftell(out) ? "," : "", strcmp(name, "instance") ? name : "object_instance");
		if (json_is_integer(cell))
			fprintf(out, "%lld", json_integer_value(cell));
		for (const char *p = text; *p; p++)
			fprintf(out, *p == '"' || *p == '\\' ? "\\%c" : "%c", *p);
		fputc('"', out);
	}
	free(text);
	return 0;
}

static struct series *series_of(struct map *map, const char *const *labels, const json_t *row)
{
	struct series *series = NULL;
	char *text = NULL;
	size_t len;
	FILE *out = open_memstream(&text, &len);
	int err = 0;

	if (!out)
		return NULL;
	for (; *labels && !err; labels++)
		err = print_label(out, *labels, json_object_get(row, *labels));
	if (!fclose(out) && !err)
		series = map_intern(map, struct series, labels, text, len);
	free(text);
	return series;
}

static int add_row(struct rowset_writer *writer, const struct rowset *rowset, json_t *row)
{
	const char *unit = json_string_value(json_object_get(row, "unit")) ?: "";

	for (size_t i = 0; i < ARRAY_SIZE(families); i++) {
		const struct family *family = &families[i];
		const json_t *cell = json_object_get(row, family->column);
		s64 value = json_is_true(cell) ? 1 : json_integer_value(cell);
		struct series *series;

		if (!cell || strcmp(family->rowset, rowset->name) ||
		    (family->unit && strcmp(family->unit, unit)))
			continue;
		series = series_of(&((struct exposition *)writer)->series[i], *family->labels, row);
		if (!series)
			return -ENOMEM;
		series->value = family->greatest && series->seen ? MAX(series->value, value) :
								   add_clamped(series->value, value);
		series->seen = true;
	}
	return 0;
}

static void print_heading(FILE *out, const char *name, const char *help)
{
	fprintf(out, "# HELP " WC_NAME "_%s %s\n# TYPE " WC_NAME "_%s %s\n", name, help, name,
		strstr(name, "_total") ? "counter" : "gauge");
}

static void print_family(FILE *out, const struct family *family, const struct map *map)
{
	const struct series *series;

	if (map_count(map))
		print_heading(out, family->name, family->help);
	map_for_each(series, map) {
		fprintf(out, *series->labels ? WC_NAME "_%s{%s} " : WC_NAME "_%s%s ", family->name,
			series->labels);
		if (strstr(family->name, "_seconds"))
			fprintf(out, "%.9f\n", (double)series->value / NSEC_PER_SEC);
		else
			fprintf(out, "%lld\n", series->value);
	}
}

int prometheus_write(FILE *out, const struct report *report, const struct layout *layout)
{
	struct exposition exposition = { .writer = { .row = add_row, .out = out } };
	struct losses losses = report_losses(report, SIDE_AFTER);
	int err = rowsets_write(&exposition.writer, report, layout);

	for (size_t i = 0; i < ARRAY_SIZE(families); i++) {
		if (!err)
			print_family(out, &families[i], &exposition.series[i]);
		map_free(&exposition.series[i]);
	}
	print_heading(out, "lost_events_total", "Hits and events that are in no other metric.");
	fprintf(out, WC_NAME "_lost_events_total %lld\n", add_clamped(losses.lost, losses.gaps));
	print_heading(out, "unread_lines", "Lines of the input that made no sense.");
	fprintf(out, WC_NAME "_unread_lines %lld\n", losses.unread);
	if (losses.handoffs || map_count(&report->causes)) {
		print_heading(out, "lost_handoffs_total", "Hand-offs that were not kept, whose causes are unknown.");
		fprintf(out, WC_NAME "_lost_handoffs_total %lld\n", losses.handoffs);
	}
	return err;
}
