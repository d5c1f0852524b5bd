// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Prometheus's text format. A metric is a column of a rowset, and its labels are
 * other columns. Rows that agree in those are merged, as a series may come only once.
 */
#include "output/escape.h"
#include "output/rowset.h"
#include "util/row.h"

#define LABELS(...) ((const char *const []){ __VA_ARGS__, NULL })

/* The pid of a cause or of a lock's holder is left out, as it would begin a new series for each process. */
#define CAUSE "cause", "cause_module", "cause_site", "cause_kind", "cause_task"
#define HOLDER "holder", "holder_task"

static const char *const *const call_labels =
	LABELS("event", "target", "object", "caller", "module", "site", "task", "pid", "cpu", "value",
	       "value_name", "text", "text_cut", "bucket_ns", "operand", CAUSE);
static const char *const *const object_labels = LABELS("file", "watch", "object", "instance", "unit");
static const char *const *const hold_labels =
	LABELS("file", "watch", "object", "instance", "caller", "module", "owner", "site", "task",
	       "process", "unloaded", "lock", HOLDER, CAUSE);
static const char *const *const total_labels = LABELS("watch", "caller", "module", "site", HOLDER, CAUSE);
static const char *const *const watch_labels = LABELS("file", "watch");

static const struct family {
	const char *name;	/* ends in _total for a counter; otherwise a gauge */
	const char *rowset, *column;
	const char *const *const *labels;
	const char *help;
	const char *unit;	/* if not NULL, only rows with this unit count */
	bool greatest;		/* merged rows give their greatest, not their sum */
} families[] = {
	{ "calls_total", "callers", "count", &call_labels, "Calls, by caller.", NULL, false },
	{ "call_values", "callers", "sum", &call_labels, "The sum of the calls' values.", NULL, false },
	{ "effective_value", "holders", "effective", &object_labels,
	  "An object's effective value. For a limit, -1 means no limit.", NULL, true },
	{ "live_holds", "holders", "holds", &hold_labels, "Holds now.", NULL, false },
	{ "winning_holds", "holders", "winner", &hold_labels,
	  "Holds that decide their object's effective value now.", NULL, false },
	{ "held_references", "holders", "value", &hold_labels,
	  "A caller's part of a usage count.", "", false },
	{ "live_bytes", "holders", "value", &hold_labels, "Memory not yet freed.", "B", false },
	{ "oldest_hold_seconds", "holders", "age_ns", &hold_labels,
	  "The age of the oldest live hold.", NULL, true },
	{ "deadlocked_tasks", "holders", "deadlock", &watch_labels,
	  "Tasks that wait for each other's locks.", NULL, false },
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

/* Every histogram has the same bounds, so that they can be added up: 128 ns to 69 s. */
#define FIRST_BUCKET	7
#define LAST_BUCKET	36
#define HISTOGRAM	WC_NAME "_call_duration_seconds"

struct durations {
	s64 counts[NR_TIME_BUCKETS];
	s64 total_ns;
	bool lacks_total;
	char labels[];
};

struct exposition {
	struct rowset_writer writer;
	struct map durations;
	struct map series[ARRAY_SIZE(families)];
};

static int print_label(FILE *out, const char *name, const json_t *cell)
{
	char *text = escape_copy(json_string_value(cell) ?: "", "");

	if (!text)
		return -ENOMEM;
	if (*text || json_is_integer(cell) || json_is_true(cell)) {
		/* Prometheus has a label "instance" of its own, for the machine. */
		fprintf(out, "%s%s=\"", ftell(out) ? "," : "", strcmp(name, "instance") ? name : "object_instance");
		if (json_is_integer(cell))
			fprintf(out, "%lld", json_integer_value(cell));
		if (json_is_true(cell))
			fputc('1', out);
		for (const char *p = text; *p; p++)
			fprintf(out, *p == '"' || *p == '\\' ? "\\%c" : "%c", *p);
		fputc('"', out);
	}
	free(text);
	return 0;
}

/* Finds or adds the item of @map that has the row's labels. They are its last member, at @offset. */
static void *series_of(struct map *map, size_t offset, const char *const *labels, const json_t *row)
{
	void *series = NULL;
	char *text = NULL;
	size_t len;
	FILE *out = open_memstream(&text, &len);
	int err = 0;

	if (!out)
		return NULL;
	for (; *labels && !err; labels++)
		err = print_label(out, *labels, json_object_get(row, *labels));
	if (!fclose(out) && !err)
		series = map_get(map, text, len, offset, offset);
	free(text);
	return series;
}

/* A histogram that lacks some of its row's calls would mislead, so it is left out. */
static int add_durations(struct map *map, const json_t *row)
{
	const json_t *total = json_object_get(row, "total_ns"), *bucket;
	s64 counts[NR_TIME_BUCKETS] = {};
	struct durations *durations;
	size_t i;

	json_array_foreach(json_object_get(row, "durations"), i, bucket)
		counts[time_bucket(json_integer_value(json_object_get(bucket, "from_ns")))] =
			json_integer_value(json_object_get(bucket, "count"));
	if (histogram_count(counts) != json_integer_value(json_object_get(row, "count")))
		return 0;

	durations = series_of(map, offsetof(struct durations, labels), call_labels, row);
	if (!durations)
		return -ENOMEM;
	for (i = 0; i < NR_TIME_BUCKETS; i++)
		durations->counts[i] = add_clamped(durations->counts[i], counts[i]);
	durations->total_ns = add_clamped(durations->total_ns, json_integer_value(total));
	durations->lacks_total |= !total;
	return 0;
}

static int add_cell(struct map *map, const struct family *family, const json_t *row, const json_t *cell)
{
	struct series *series = series_of(map, offsetof(struct series, labels), *family->labels, row);
	s64 value = json_is_true(cell) ? 1 : json_integer_value(cell);

	if (!series)
		return -ENOMEM;
	series->value = family->greatest && series->seen ? MAX(series->value, value) :
							   add_clamped(series->value, value);
	series->seen = true;
	return 0;
}

/* A row with several values has a series for each, which the label "operand" names. */
static int add_sums(struct map *map, const struct family *family, json_t *row)
{
	int err = 0;

	for (u32 i = 0; i < WC_MAX_VALUES && !err; i++) {
		const json_t *sum = json_object_get(row, nth_key("sum", i).text);
		json_t *label = json_object_get(row, nth_key("label", i).text);

		if (sum && label)
			err = json_object_set(row, "operand", label) ? -ENOMEM : add_cell(map, family, row, sum);
	}
	json_object_del(row, "operand");
	return err;
}

static int add_row(struct rowset_writer *writer, const struct rowset *rowset, json_t *row)
{
	struct exposition *exposition = (struct exposition *)writer;
	const char *unit = json_string_value(json_object_get(row, "unit")) ?: "";
	int err = json_object_get(row, "durations") ? add_durations(&exposition->durations, row) : 0;

	for (size_t i = 0; i < ARRAY_SIZE(families) && !err; i++) {
		const struct family *family = &families[i];
		const json_t *cell = json_object_get(row, family->column);

		if (strcmp(family->rowset, rowset->name) || (family->unit && strcmp(family->unit, unit)))
			continue;
		if (!strcmp(family->column, "sum") && json_object_get(row, "label2"))
			err = add_sums(&exposition->series[i], family, row);
		else if (cell)
			err = add_cell(&exposition->series[i], family, row, cell);
	}
	return err;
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

static void print_durations(FILE *out, const struct durations *durations)
{
	const char *labels = durations->labels, *comma = *labels ? "," : "";
	s64 count = 0;

	for (int i = 0; i < NR_TIME_BUCKETS; i++) {
		count = add_clamped(count, durations->counts[i]);
		if (i >= FIRST_BUCKET && i <= LAST_BUCKET)
			fprintf(out, HISTOGRAM "_bucket{%s%sle=\"%.11g\"} %lld\n", labels, comma,
				(double)time_bucket_least(i + 1) / NSEC_PER_SEC, count);
	}
	fprintf(out, HISTOGRAM "_bucket{%s%sle=\"+Inf\"} %lld\n", labels, comma, count);
	if (!durations->lacks_total)
		fprintf(out, HISTOGRAM "_sum{%s} %.9f\n", labels, (double)durations->total_ns / NSEC_PER_SEC);
	fprintf(out, HISTOGRAM "_count{%s} %lld\n", labels, count);
}

static void print_histograms(FILE *out, const struct map *map)
{
	const struct durations *durations;

	if (map_count(map))
		fputs("# HELP " HISTOGRAM " How long calls took.\n# TYPE " HISTOGRAM " histogram\n", out);
	map_for_each(durations, map)
		print_durations(out, durations);
}

/* Every memory watch measures the same kernel's growth, so print only the first one's. */
static void print_growth(FILE *out, const struct report *report)
{
	const struct watch *watch;

	map_for_each(watch, &report->holds.watches) {
		struct change change = report_change(report, watch);

		if (!change.is_known || !filter_wants_event(&report->filter, watch->name))
			continue;
		print_heading(out, "kernel_memory_growth_bytes", "The growth of the kernel's memory while it was watched.");
		fprintf(out, WC_NAME "_kernel_memory_growth_bytes %lld\n", change.grown);
		return;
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
	if (!err)
		print_histograms(out, &exposition.durations);
	map_free(&exposition.durations);
	print_growth(out, report);
	print_heading(out, "lost_events_total", "Hits and events that were lost, and so are in no other metric.");
	fprintf(out, WC_NAME "_lost_events_total %lld\n", add_clamped(losses.lost, losses.gaps));
	print_heading(out, "unread_lines", "Lines of the input that could not be parsed.");
	fprintf(out, WC_NAME "_unread_lines %lld\n", losses.unread);
	if (losses.handoffs || map_count(&report->causes)) {
		print_heading(out, "lost_handoffs_total", "Hand-offs that were not kept, whose causes are unknown.");
		fprintf(out, WC_NAME "_lost_handoffs_total %lld\n", losses.handoffs);
	}
	return err;
}
