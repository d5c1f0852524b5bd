// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/recorder_notes.h"
#include "kernel/build_id.h"
#include "output/escape.h"
#include "util/row.h"
#include "util/text.h"

struct stats_reading {
	s64 unsent;
	FILE *inexact;
	bool has_causes;
};

/* A report takes a recording's length from its events, and its losses from another note. */
static void print_remarks(FILE *out, struct fields *fields)
{
	static const char *const keys[] = {
		"exact", "gaps", "calls", "under_way", "lost_missed", "lost_fault", "lost_cut", "lost_unreturned",
	};
	const struct row_field *subject = fields->list;

	fprintf(out, "%.*s=%.*s", (int)subject->key.len, subject->key.at, (int)subject->value.len,
		subject->value.at);
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
		if (fields_find(fields, keys[i]).at)
			fprintf(out, " %s=%lld", keys[i], fields_number(fields, keys[i]));
	if (fields_number_or(fields, "lost_full", 0))
		fprintf(out, " size=%lld lost_full=%lld", fields_number(fields, "size"), fields_number(fields, "lost_full"));
	fputs(" age_ns=0 lost=0\n", out);
}

static int note_stats(void *data, char *line, char *end)
{
	struct stats_reading *stats = data;
	struct fields fields;

	if (starts_with(line, PENDING_ROW)) {
		if (stats->has_causes)
			fprintf(stats->inexact, "%s\n", line);
		return 0;
	}
	if (!fields_parse(&fields, line, end))
		return 0;
	stats->unsent += fields_number_or(&fields, "lost", 0) + fields_number_or(&fields, "unsent", 0);
	if (!fields_number_or(&fields, "exact", 1) || fields_number_or(&fields, "lost", 0) ||
	    fields_number_or(&fields, "under_way", 0))
		print_remarks(stats->inexact, &fields);
	return 0;
}

int recorder_read_stats(struct recorder *recorder)
{
	struct stats_reading stats = { .has_causes = recorder->has_causes };
	struct error error = {};
	size_t len;
	int err;

	stats.inexact = text_rewrite(&recorder->inexact, &len);
	if (!stats.inexact)
		return -ENOMEM;
	err = session_read(recorder->session, SESSION_STATS, note_stats, &stats, &error);
	if (err && !*recorder->broken.text)
		fail(&recorder->broken, err, "%s", error_text(&error, err));
	/* A probe that has gone takes its count of losses with it. */
	recorder->unsent = MAX(recorder->unsent, stats.unsent);
	return fclose(stats.inexact) ? -ENOMEM : 0;
}

/* Replaces *@text with what @print prints. */
static int print_to(char **text, struct recorder *recorder,
		    void (*print)(struct recorder *recorder, FILE *out))
{
	size_t len;
	FILE *out = text_rewrite(text, &len);

	if (!out)
		return -ENOMEM;
	print(recorder, out);
	return fclose(out) ? -ENOMEM : 0;
}

static void print_build_ids(struct recorder *recorder __maybe_unused, FILE *out)
{
	build_ids_print(out);
}

static void print_losses(struct recorder *recorder, FILE *out)
{
	fprintf(out, "# losses lost=%lld gaps=%d unread=0 overrun=%lld\n", recorder->unsent,
		recorder_is_cut(recorder), recorder->lost);
}

/* The notes of the unfinished file. It has no total of overruns, so its pages' marks count. */
static void print_first_notes(struct recorder *recorder, FILE *out)
{
	fputs(recorder->build_ids, out);
	legend_print(out, &recorder->session->legend);
	print_losses(recorder, out);
}

static void print_flight_notes(const struct recorder *recorder, FILE *out)
{
	if (recorder->ring_bytes)
		fprintf(out, "# ring bytes=%zu aged=%lld\n", recorder->ring_bytes, recorder->window.aged);
	if (!recorder->trigger.condition)
		return;
	fprintf(out, "# stop-on met_ns=%llu condition=", recorder->met_at);
	escape_print(out, recorder->trigger.condition, " =;\\");
	fputc('\n', out);
}

static void print_notes(struct recorder *recorder, FILE *out)
{
	char *now = NULL, *rest;

	fputs(recorder->build_ids, out);
	rest = print_to(&now, recorder, print_build_ids) ? NULL : now;
	for (const char *line; (line = strsep(&rest, "\n"));)
		if (!strstr(recorder->build_ids, line))
			fprintf(out, "%s\n", line);
	free(now);
	legend_print(out, &recorder->session->legend);
	print_flight_notes(recorder, out);
	print_losses(recorder, out);
	fputs(recorder->inexact, out);
}

int recorder_read_build_ids(struct recorder *recorder)
{
	return print_to(&recorder->build_ids, recorder, print_build_ids);
}

int recorder_set_notes(struct recorder *recorder, bool is_finished)
{
	return print_to(&recorder->file.notes, recorder, is_finished ? print_notes : print_first_notes);
}
